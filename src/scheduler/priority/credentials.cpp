// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/priority/credentials.h"

namespace toroid {
namespace {

/// Every accounting database has this QOS, even if its dump doesn't list it.
constexpr std::string_view normalQos = "normal";

using UserAssociations = std::span<const Association* const>;

const std::string& defaultAccountAmong(UserAssociations associations)
{
    const auto found = std::ranges::find_if(associations, &Association::isDefaultAccount);
    return (found != associations.end() ? *found : associations.front())->account;
}

Error noAssociation(const JobRequest& request, std::string_view partition, UserAssociations associations)
{
    Words choices;
    for (const auto* candidate : associations)
        choices.push_back(candidate->account + (candidate->partition.empty() ? "" : " in " + candidate->partition));
    const bool lacksOnlyPartition =
        request.account.empty() || std::ranges::count(associations, request.account, &Association::account) > 0;
    const auto cause = choices.empty()      ? fmt::format("no account has the user {}", request.user)
                       : lacksOnlyPartition ? fmt::format("{} has no association for partition {}; choose from {}",
                                                          request.user, partition, joined(choices, ", "))
                                            : fmt::format("{} is not in account {}; choose from {}", request.user,
                                                          request.account, joined(choices, ", "));
    return {"Invalid account or account/partition combination specified", cause};
}

std::string defaultQosOf(const Association* association)
{
    if (association != nullptr && !association->defaultQos.empty())
        return association->defaultQos;
    return association != nullptr && association->qos.size() == 1 ? association->qos.front() : std::string(normalQos);
}

Result<> checkQos(const std::string& qos, const Association* association, const Accounting& accounting)
{
    if (qos != normalQos && accounting.findQos(qos) == nullptr)
        return failBecause("Invalid qos specification", "there is no QOS {}", qos);
    if (association == nullptr)
        return {};
    const auto allowed = association->qos.empty() ? Words{defaultQosOf(association)} : association->qos;
    if (!contains(allowed, qos)) {
        return failBecause("Invalid qos specification", "{} may not use {} in account {}; choose from {}",
                           association->user, qos, association->account, joined(allowed, ", "));
    }
    return {};
}

Words qosListOf(const JobRequest& request, const Association* association, const Accounting& accounting)
{
    Words names;
    for (auto& name : listItems(request.qos)) {
        if (!contains(names, name))
            names.push_back(std::move(name));
    }
    std::ranges::stable_sort(names, std::greater(), [&](const std::string& name) {
        const auto* qos = accounting.findQos(name);
        return qos != nullptr ? qos->priority : 0;
    });
    return names.empty() ? Words{defaultQosOf(association)} : names;
}

} // namespace

UserDirectory::UserDirectory(const Accounting& accounting)
    : m_accounting(accounting)
{
    for (const auto& association : accounting.associations)
        m_associationsByUser[association.user].push_back(&association);
}

const Association* UserDirectory::find(const std::string& user, std::string_view account,
                                       std::string_view partition) const
{
    const auto entry = m_associationsByUser.find(user);
    if (entry == m_associationsByUser.end())
        return nullptr;
    const Association* found = nullptr;
    for (const auto* candidate : entry->second) {
        if (candidate->account == account
            && (candidate->partition == partition || (candidate->partition.empty() && found == nullptr)))
            found = candidate;
    }
    return found;
}

Result<Credentials> UserDirectory::credentialsFor(const JobRequest& request, std::string_view partition) const
{
    const auto& accounting = m_accounting;
    if (accounting.associations.empty() && accounting.qos.empty())
        return Credentials{request.account, {request.qos}};

    const auto user = m_associationsByUser.find(request.user);
    const auto associations = user != m_associationsByUser.end() ? UserAssociations(user->second) : UserAssociations();
    const auto* association =
        find(request.user,
             request.account.empty() && !associations.empty() ? defaultAccountAmong(associations) : request.account,
             partition);
    // Like the normal QOS, root's association with the root account always exists.
    const bool isRootInRootAccount = request.user == "root" && (request.account.empty() || request.account == "root");
    if (association == nullptr && accounting.enforceAssociations && !isRootInRootAccount)
        return tl::unexpected(noAssociation(request, partition, associations));

    Credentials credentials{request.account, qosListOf(request, association, accounting)};
    if (association != nullptr || isRootInRootAccount)
        credentials.account = association != nullptr ? association->account : "root";
    for (const auto& name : credentials.qos) {
        if (accounting.enforceQos)
            TRY(checkQos(name, association, accounting));
        const auto* qos = accounting.findQos(name);
        if (qos != nullptr && qos->flags.requiresReservation && request.reservation.empty())
            return failBecause("Invalid qos specification", "QOS {} is only for jobs in a reservation", name);
    }
    return credentials;
}

} // namespace toroid
