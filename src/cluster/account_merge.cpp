// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/account_merge.h"

#include "cluster/account_records.h"
#include "cluster/accounting_keys.h"

#include <algorithm>
#include <map>
#include <set>

namespace toroid {
namespace {

std::string mergeLabelOf(const Association& association)
{
    return describeAssociation(idOf(association));
}
std::string mergeLabelOf(const Qos& qos)
{
    return "QOS " + qos.name;
}
std::string mergeLabelOf(const AccountingUser& user)
{
    return "user " + user.name;
}

template <class Record>
auto recordsByLabel(const std::vector<Record>& records)
{
    std::map<std::string, const Record*> labelled;
    for (const auto& record : records)
        labelled.emplace(mergeLabelOf(record), &record);
    return labelled;
}

/// Puts into `read` each value in which `edited` differs from `base`.
template <class Record>
void mergeValues(const Record& base, const Record& edited, Record& read, Words& warnings)
{
    for (const auto& key : accountingKeys<Record>()) {
        const auto textOf = [&](const Record& record) { return key.format(record, ValueSyntax::Dump); };
        if (key.content == KeyContent::OneTres || textOf(edited) == textOf(base))
            continue;
        if (textOf(read) != textOf(base) && textOf(read) != textOf(edited))
            warnings.push_back(fmt::format("{} keeps {}={} from sacctmgr; the files now say '{}'", mergeLabelOf(edited),
                                           key.name(), textOf(edited), textOf(read)));
        key.copy(read, edited);
    }
    if constexpr (std::same_as<Record, Association>) {
        std::erase_if(read.coordinators, [&](const std::string& user) {
            return contains(base.coordinators, user) && !contains(edited.coordinators, user);
        });
        for (const auto& user : edited.coordinators) {
            if (!contains(base.coordinators, user) && !contains(read.coordinators, user))
                read.coordinators.insert(std::ranges::lower_bound(read.coordinators, user), user);
        }
    }
}

template <class Record>
std::vector<Record> mergeRecords(const std::vector<Record>& base, const std::vector<Record>& edited,
                                 const std::vector<Record>& read, Words& warnings)
{
    auto bases = recordsByLabel(base);
    auto edits = recordsByLabel(edited);
    const auto reads = recordsByLabel(read);
    std::vector<Record> merged;
    for (auto record : read) {
        const auto label = mergeLabelOf(record);
        const auto* before = bases[label];
        const auto* ours = edits[label];
        if (before != nullptr && ours == nullptr) {
            if (*before != record)
                warnings.push_back(label + " stays deleted, as sacctmgr left it, although the files have changed it");
            continue;
        }
        Record blank;
        if constexpr (std::same_as<Record, Association>)
            blank.shares = 1;
        if (ours != nullptr && (before == nullptr || *before != *ours))
            mergeValues(before != nullptr ? *before : blank, *ours, record, warnings);
        merged.push_back(std::move(record));
    }
    for (const auto& record : edited) {
        const auto label = mergeLabelOf(record);
        const auto* before = bases[label];
        if (reads.contains(label) || (before != nullptr && *before == record))
            continue;
        if (before != nullptr)
            warnings.push_back(label + " is no longer in the files, but stays because sacctmgr changed it");
        merged.push_back(record);
    }
    return merged;
}

/// Gives the associations that the merge has cut off from root the parents that they had before it.
void restoreParents(std::vector<Association>& merged, const AccountRecords& edited, Words& warnings)
{
    auto earlier = recordsByLabel(edited.associations);
    for (bool hasRestored = true; hasRestored;) {
        hasRestored = false;
        auto cutOff = putParentsFirst(merged);
        const auto present = recordsByLabel(cutOff);
        std::set<const Association*> missing;
        for (auto& association : cutOff) {
            const auto parentLabel = describeAssociation({accountAbove(association)});
            const auto* before = earlier[mergeLabelOf(association)];
            if (!present.contains(parentLabel) && earlier[parentLabel] != nullptr) {
                missing.insert(earlier[parentLabel]);
            } else if (before != nullptr && before->parent != association.parent) {
                warnings.push_back(fmt::format("{} stays below {}, because of what sacctmgr moved or deleted",
                                               mergeLabelOf(association), before->parent));
                association.parent = before->parent;
                hasRestored = true;
            }
        }
        for (const auto* account : missing) {
            warnings.push_back(mergeLabelOf(*account) + " is no longer in the files, but stays for what is below it");
            merged.push_back(*account);
            hasRestored = true;
        }
        for (const auto& association : cutOff) {
            if (hasRestored)
                merged.push_back(association);
            else
                warnings.push_back(mergeLabelOf(association) + " is left out, because sacctmgr deleted its account");
        }
    }
}

/// Keeps a QOS that is still named, unless sacctmgr deleted it.
void restoreQos(AccountRecords& merged, const AccountRecords& edited, Words& warnings)
{
    std::set<std::string> named;
    for (const auto& association : merged.associations) {
        for (const auto& item : association.qos)
            named.emplace(withoutSign(item));
        named.insert(association.defaultQos);
    }
    for (const auto& qos : merged.qos)
        named.insert(qos.preempts.begin(), qos.preempts.end());
    for (const auto& name : named) {
        if (name.empty() || std::ranges::find(merged.qos, name, &Qos::name) != merged.qos.end())
            continue;
        if (const auto kept = std::ranges::find(edited.qos, name, &Qos::name); kept != edited.qos.end()) {
            warnings.push_back(mergeLabelOf(*kept) + " is no longer in the files, but stays because it is in use");
            merged.qos.push_back(*kept);
        } else {
            removeQosFromLists(merged, name);
        }
    }
}

/// Leaves exactly the users who have associations, each with a default account that they are in.
void matchUsersToAssociations(AccountRecords& merged)
{
    std::map<std::string, Words> accounts;
    for (const auto& association : merged.associations)
        accounts[association.user].push_back(association.account);
    accounts.erase("");
    std::ranges::sort(merged.users, {}, &AccountingUser::name);
    std::vector<AccountingUser> users;
    for (const auto& [name, own] : accounts) {
        const auto* known = merged.findUser(name);
        auto& user = users.emplace_back(known != nullptr ? *known : AccountingUser{name});
        if (!contains(own, user.defaultAccount))
            user.defaultAccount = own.front();
    }
    merged.users = std::move(users);
    for (auto& association : merged.associations)
        std::erase_if(association.coordinators, [&](const std::string& name) { return !accounts.contains(name); });
}

} // namespace

MergedAccounting keepSacctmgrChanges(const Accounting& current, const Accounting& read)
{
    MergedAccounting result{read};
    if (!current.recordsAsRead)
        return result;
    const auto& base = **current.recordsAsRead;
    const auto edited = accountRecordsOf(current);
    const auto fromFiles = read.recordsAsRead ? *read.recordsAsRead : accountRecordsOf(read);
    auto& warnings = result.warnings;
    AccountRecords merged{mergeRecords(base.associations, edited->associations, fromFiles->associations, warnings),
                          mergeRecords(base.qos, edited->qos, fromFiles->qos, warnings),
                          mergeRecords(base.users, edited->users, fromFiles->users, warnings)};
    restoreParents(merged.associations, *edited, warnings);
    restoreQos(merged, *edited, warnings);
    matchUsersToAssociations(merged);
    result.accounting.recordsAsRead = fromFiles;
    setAccountRecords(result.accounting, std::move(merged));
    return result;
}

} // namespace toroid
