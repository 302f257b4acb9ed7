// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/account_records.h"

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <unordered_map>
#include <unordered_set>
#include <utility>

namespace toroid {
namespace {

/// Calls `visit` with each limit that is inherited, and the parent's. The Grp limits aren't inherited.
void forEachInheritedLimit(auto& limits, const Limits& parent, const auto& visit)
{
    visit(limits.wallPerJob, parent.wallPerJob);
    visit(limits.tresPerJob, parent.tresPerJob);
    visit(limits.tresPerNode, parent.tresPerNode);
    visit(limits.tresMinutesPerJob, parent.tresMinutesPerJob);
    visit(limits.minPriorityToPlan, parent.minPriorityToPlan);
    visit(limits.perUser.runningJobs, parent.perUser.runningJobs);
    visit(limits.perUser.submittedJobs, parent.perUser.submittedJobs);
    visit(limits.perUser.accruingJobs, parent.perUser.accruingJobs);
    visit(limits.perUser.tres, parent.perUser.tres);
    visit(limits.perUser.tresRunMinutes, parent.perUser.tresRunMinutes);
}

template <class T>
void inheritLimit(std::optional<T>& limit, const std::optional<T>& parent)
{
    if (!limit)
        limit = parent;
    else if (limit == T(liftedLimit))
        limit.reset();
}

void inheritLimit(Counts& limits, const Counts& parent)
{
    for (const auto& [name, amount] : parent.items) {
        if (!limits.has(name))
            limits.set(name, amount);
    }
    std::erase_if(limits.items, [](const Count& limit) { return limit.amount == liftedLimit; });
}

/// The reverse of inheritLimit().
template <class T>
void dropInheritedLimit(std::optional<T>& limit, const std::optional<T>& parent)
{
    limit = limit == parent ? std::nullopt : std::optional(limit.value_or(T(liftedLimit)));
}

void dropInheritedLimit(Counts& limits, const Counts& parent)
{
    for (const auto& inherited : parent.items) {
        if (limits.has(inherited.name))
            std::erase(limits.items, inherited);
        else
            limits.set(inherited.name, liftedLimit);
    }
}

template <class T>
bool isLooserLimit(const std::optional<T>& limit, const std::optional<T>& parent)
{
    return parent && (!limit || *limit > *parent);
}

bool isLooserLimit(const Counts& limits, const Counts& parent)
{
    return std::ranges::any_of(
        parent.items, [&](const Count& bound) { return !limits.has(bound.name) || limits[bound.name] > bound.amount; });
}

Words inheritedQosList(const Words& own, Words list)
{
    if (!own.empty() && withoutSign(own.front()) == own.front())
        return own;
    for (const auto& change : own) {
        std::erase(list, withoutSign(change));
        if (change.starts_with('+'))
            list.emplace_back(withoutSign(change));
    }
    std::ranges::sort(list);
    return list;
}

void inheritSettings(Association& association, const Association& parent)
{
    forEachInheritedLimit(association.limits, parent.limits,
                          [](auto& limit, const auto& above) { inheritLimit(limit, above); });
    association.qos = inheritedQosList(association.qos, parent.qos);
    if (association.defaultQos.empty())
        association.defaultQos = parent.defaultQos;
    association.priority = association.priority == 0 ? parent.priority : std::max(association.priority, 0);
}

void dropInheritedSettings(Association& association, const Association& parent)
{
    forEachInheritedLimit(association.limits, parent.limits,
                          [](auto& limit, const auto& above) { dropInheritedLimit(limit, above); });
    if (association.qos == parent.qos) {
        association.qos.clear();
    } else if (association.qos.empty()) {
        for (const auto& name : parent.qos)
            association.qos.push_back('-' + name);
    }
    if (association.defaultQos == parent.defaultQos)
        association.defaultQos.clear();
    if (association.priority == parent.priority)
        association.priority = 0;
    else if (association.priority == 0)
        association.priority = liftedLimit;
}

AccountRecords recordsFromEffectiveValues(const Accounting& accounting)
{
    AccountRecords records{accounting.associations, accounting.qos};
    std::unordered_map<std::string_view, const Association*> accounts;
    for (const auto& association : accounting.associations) {
        if (association.user.empty())
            accounts.emplace(association.account, &association);
    }
    std::map<std::string, std::string> defaultAccounts;
    for (auto& association : records.associations) {
        if (const auto parent = accounts.find(accountAbove(association)); parent != accounts.end())
            dropInheritedSettings(association, *parent->second);
        if (association.user.empty())
            continue;
        if (std::exchange(association.isDefaultAccount, false) || !defaultAccounts.contains(association.user))
            defaultAccounts[association.user] = association.account;
    }
    for (const auto& [user, account] : defaultAccounts)
        records.users.push_back({user, account, user == "root" ? AdminLevel::Administrator : AdminLevel::None});
    return records;
}

/// Lists the records that `after` adds or changes, and the keys of those that it lacks.
template <class Record, class Key>
void compareRecords(const std::vector<Record>& before, const std::vector<Record>& after, const auto& keyOf,
                    std::vector<Record>& changed, std::vector<Key>& deleted)
{
    // Most commands change one record, so the equal ones at the front needn't be looked up.
    const auto [firstBefore, firstAfter] = std::ranges::mismatch(before, after);
    std::map<Key, const Record*> remaining;
    for (const auto& record : std::span(firstBefore, before.end()))
        remaining.emplace(std::invoke(keyOf, record), &record);
    for (const auto& record : std::span(firstAfter, after.end())) {
        const auto earlier = remaining.extract(std::invoke(keyOf, record));
        if (earlier.empty() || *earlier.mapped() != record)
            changed.push_back(record);
    }
    for (const auto& entry : remaining)
        deleted.push_back(entry.first);
}

/// The reverse of compareRecords(). New records go to the end.
template <class Record, class Key>
void updateRecords(std::vector<Record>& records, const auto& keyOf, const std::vector<Record>& changed,
                   const std::vector<Key>& deleted)
{
    const std::set<Key> deletedKeys(deleted.begin(), deleted.end());
    std::erase_if(records, [&](const Record& record) { return deletedKeys.contains(std::invoke(keyOf, record)); });
    std::map<Key, const Record*> unused;
    for (const auto& record : changed)
        unused.emplace(std::invoke(keyOf, record), &record);
    for (auto& record : records) {
        if (const auto change = unused.extract(std::invoke(keyOf, record)); !change.empty())
            record = *change.mapped();
    }
    for (const auto& record : changed) {
        if (unused.contains(std::invoke(keyOf, record)))
            records.push_back(record);
    }
}

} // namespace

AssociationId idOf(const Association& association)
{
    return {association.account, association.user, association.partition};
}

std::string describeAssociation(const AssociationId& id)
{
    if (id.user.empty())
        return "account " + id.account;
    return fmt::format("user {} in {}{}{}", id.user, id.account, id.partition.empty() ? "" : " on ", id.partition);
}

const std::string& accountAbove(const Association& association)
{
    return association.user.empty() ? association.parent : association.account;
}

std::string_view withoutSign(std::string_view item)
{
    return item.starts_with('+') || item.starts_with('-') ? item.substr(1) : item;
}

AccountRecords initialAccountRecords()
{
    AccountRecords records;
    records.associations.push_back({.account = rootAccountName,
                                    .shares = 1,
                                    .qos = {normalQosName},
                                    .description = "default root account",
                                    .organization = rootAccountName});
    records.associations.push_back({.account = rootAccountName, .user = "root", .shares = 1});
    records.qos.push_back({.name = normalQosName, .description = "Normal QOS default"});
    records.users.push_back({"root", rootAccountName, AdminLevel::Administrator});
    return records;
}

std::shared_ptr<const AccountRecords> accountRecordsOf(const Accounting& accounting)
{
    if (accounting.records)
        return *accounting.records;
    return std::make_shared<AccountRecords>(accounting.associations.empty() ? initialAccountRecords()
                                                                            : recordsFromEffectiveValues(accounting));
}

std::vector<Association> effectiveAssociations(const AccountRecords& records)
{
    auto associations = records.associations;
    const Association aboveRoot;
    std::unordered_map<std::string_view, const Association*> accounts;
    for (auto& association : associations) {
        const auto parent = accounts.find(accountAbove(association));
        inheritSettings(association, parent != accounts.end() ? *parent->second : aboveRoot);
        if (association.user.empty())
            accounts.emplace(association.account, &association);
        else if (const auto* user = records.findUser(association.user))
            association.isDefaultAccount = user->defaultAccount == association.account;
    }
    return associations;
}

bool allowsMoreThan(const Association& association, const Association& parent)
{
    bool allowsMore = !std::ranges::includes(parent.qos, association.qos);
    forEachInheritedLimit(association.limits, parent.limits, [&](const auto& limit, const auto& above) {
        allowsMore = allowsMore || isLooserLimit(limit, above);
    });
    return allowsMore;
}

std::vector<Association> putParentsFirst(std::vector<Association>& associations)
{
    auto waiting = std::exchange(associations, {});
    associations.reserve(waiting.size());
    std::unordered_set<std::string> placed{""};
    for (bool hasPlacedAny = true; hasPlacedAny;) {
        hasPlacedAny = false;
        for (auto& association : std::exchange(waiting, {})) {
            const bool canPlace = placed.contains(accountAbove(association));
            if (canPlace && association.user.empty())
                placed.insert(association.account);
            (canPlace ? associations : waiting).push_back(std::move(association));
            hasPlacedAny = hasPlacedAny || canPlace;
        }
    }
    return waiting;
}

void removeQosFromLists(AccountRecords& records, std::string_view name)
{
    for (auto& association : records.associations) {
        std::erase_if(association.qos, [&](const std::string& item) { return withoutSign(item) == name; });
        if (association.defaultQos == name)
            association.defaultQos.clear();
    }
    for (auto& qos : records.qos)
        std::erase(qos.preempts, name);
}

void setAccountRecords(Accounting& accounting, AccountRecords records)
{
    putParentsFirst(records.associations);
    std::ranges::sort(records.users, {}, &AccountingUser::name);
    accounting.associations = effectiveAssociations(records);
    accounting.qos = records.qos;
    if (const auto& wanted = accounting.postponedEnforcement) {
        const bool hasAccounts = records.associations.size() > initialAccountRecords().associations.size();
        accounting.enforceAssociations = wanted->associations && hasAccounts;
        accounting.enforceLimits = wanted->limits;
        accounting.enforceQos = wanted->qos;
    }
    accounting.records = std::make_shared<AccountRecords>(std::move(records));
}

void postponeEnforcement(Accounting& accounting)
{
    accounting.postponedEnforcement = {.associations = std::exchange(accounting.enforceAssociations, false),
                                       .limits = std::exchange(accounting.enforceLimits, false),
                                       .qos = std::exchange(accounting.enforceQos, false)};
}

AccountingChanged changesBetween(const AccountRecords& before, const AccountRecords& after)
{
    AccountingChanged change;
    compareRecords(before.associations, after.associations, idOf, change.changed.associations,
                   change.deletedAssociations);
    compareRecords(before.qos, after.qos, &Qos::name, change.changed.qos, change.deletedQos);
    compareRecords(before.users, after.users, &AccountingUser::name, change.changed.users, change.deletedUsers);
    return change;
}

void applyAccountingChange(Accounting& accounting, const AccountingChanged& change)
{
    const auto before = accountRecordsOf(accounting);
    if (!accounting.recordsAsRead)
        accounting.recordsAsRead = before;
    auto records = *before;
    updateRecords(records.associations, idOf, change.changed.associations, change.deletedAssociations);
    updateRecords(records.qos, &Qos::name, change.changed.qos, change.deletedQos);
    updateRecords(records.users, &AccountingUser::name, change.changed.users, change.deletedUsers);
    setAccountRecords(accounting, std::move(records));
}

} // namespace toroid
