// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/account_editor.h"
#include "cluster/accounting_keys.h"

#include <algorithm>

namespace toroid {
namespace {

bool listAllows(const Words& names, std::string_view name)
{
    return names.empty()
           || std::ranges::any_of(names, [&](const std::string& listed) { return equalsIgnoringCase(listed, name); });
}

/// A condition is a list of values, of which the record must have one. A list of TRES is one value.
template <class Record>
bool hasValue(const Record& record, const AccountingSetting& condition)
{
    const auto* key = findAccountingKey<Record>(condition.key);
    if (key == nullptr)
        return true;
    const auto actual = key->format(record, ValueSyntax::CommandLine);
    const bool isList = key->content == KeyContent::QosNames || key->content == KeyContent::Keywords;
    const bool isOneValue = key->content == KeyContent::Tres || condition.value.empty();
    return std::ranges::any_of(isOneValue ? Words{condition.value} : listItems(condition.value), [&](const auto& text) {
        Record sample;
        if (!key->parse(sample, text, ValueSyntax::CommandLine))
            return false;
        const auto wanted = key->format(sample, ValueSyntax::CommandLine);
        return equalsIgnoringCase(actual, wanted) || (isList && contains(listItems(actual), wanted));
    });
}

bool hasValues(const auto& record, const AccountingFilter& filter)
{
    return std::ranges::all_of(filter.values, [&](const auto& condition) { return hasValue(record, condition); });
}

} // namespace

bool passesFilter(const Association& association, const AccountingFilter& filter)
{
    return listAllows(filter.accounts, association.account) && listAllows(filter.users, association.user)
           && listAllows(filter.partitions, association.partition) && hasValues(association, filter);
}

bool passesFilter(const AccountingUser& user, const AccountingFilter& filter)
{
    return listAllows(filter.users, user.name) && hasValues(user, filter);
}

bool passesFilter(const Qos& qos, const AccountingFilter& filter)
{
    return listAllows(filter.qos, qos.name) && hasValues(qos, filter);
}

bool selectsAssociations(const AccountingFilter& filter)
{
    return !filter.accounts.empty() || !filter.partitions.empty()
           || std::ranges::any_of(filter.values, [](const AccountingSetting& condition) {
                  return findAccountingKey<Association>(condition.key) != nullptr;
              });
}

} // namespace toroid
