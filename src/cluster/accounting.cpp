// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/accounting.h"

#include <algorithm>
#include <ranges>

namespace toroid {

const AccountingUser* AccountRecords::findUser(std::string_view name) const
{
    const auto found = std::ranges::lower_bound(users, name, std::less<>(), &AccountingUser::name);
    return found != users.end() && found->name == name ? &*found : nullptr;
}

AdminLevel Accounting::adminLevelOf(std::string_view user) const
{
    const auto* found = records ? (*records)->findUser(user) : nullptr;
    return found != nullptr ? found->adminLevel : AdminLevel::None;
}

const Association* Accounting::find(std::string_view account, std::string_view user) const
{
    const auto found = std::ranges::find_if(associations, [&](const Association& association) {
        return association.account == account && association.user == user;
    });
    return found == associations.end() ? nullptr : &*found;
}

const Association* Accounting::findForJob(std::string_view account, std::string_view user,
                                          std::string_view partition) const
{
    const Association* general = nullptr;
    for (const auto& association : associations) {
        if (association.user != user || association.account != account)
            continue;
        if (association.partition == partition)
            return &association;
        general = association.partition.empty() ? &association : general;
    }
    return general;
}

bool Accounting::isCoordinator(std::string_view user, std::string_view account) const
{
    // Each account comes before its subaccounts, so a backward loop meets `account` and then each of its ancestors.
    for (const auto& association : std::views::reverse(associations)) {
        if (association.account != account || !association.user.empty())
            continue;
        if (contains(association.coordinators, user))
            return true;
        account = association.parent;
    }
    return false;
}

const Qos* Accounting::findQos(std::string_view name) const
{
    const auto found = std::ranges::find(qos, name, &Qos::name);
    return found == qos.end() ? nullptr : &*found;
}

} // namespace toroid
