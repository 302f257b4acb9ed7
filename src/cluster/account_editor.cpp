// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/account_editor.h"

#include "cluster/account_checks.h"
#include "cluster/account_records.h"
#include "cluster/accounting_keys.h"

#include <algorithm>
#include <map>
#include <set>

namespace toroid {
namespace {

using EditAction = AccountingEdit::Action;
using EditedEntity = AccountingEdit::Entity;

/// Applies those of the edit's settings that this kind of record has. Returns whether there were any.
template <class Record>
Result<bool> applySettings(Record& record, const AccountingEdit& edit)
{
    const bool isLoad = edit.action == EditAction::Load;
    const bool isRoot = edit.entity == EditedEntity::Account && contains(edit.where.accounts, rootAccountName);
    bool hasAny = false;
    for (const auto& setting : edit.settings) {
        const auto* key = findAccountingKey<Record>(setting.key);
        if (key == nullptr)
            continue;
        hasAny = true;
        // A line of a dump has the whole value, so `+high` there doesn't add to an earlier list. Root has
        // nothing to inherit, so it keeps its list.
        if (isLoad && (key->content == KeyContent::Tres || (key->content == KeyContent::QosNames && !isRoot)))
            key->copy(record, Record());
        TRY(withErrorContext(setting.key,
                             key->parse(record, setting.value, isLoad ? ValueSyntax::Dump : ValueSyntax::CommandLine)));
    }
    return hasAny;
}

class AccountEditor {
public:
    explicit AccountEditor(AccountRecords records)
        : m_result{std::move(records)}
    {
        indexAssociations();
    }

    Result<> run(const AccountingEdit& edit)
    {
        const bool adds = edit.action == EditAction::Add || edit.action == EditAction::Load;
        if (edit.entity == EditedEntity::Coordinator)
            return changeCoordinators(edit.where, adds);
        if (edit.entity == EditedEntity::Qos)
            return adds ? addQos(edit) : changeQos(edit);
        if (adds)
            return edit.entity == EditedEntity::Account ? addAccounts(edit) : addUsers(edit);
        return edit.action == EditAction::Modify ? modifyAssociations(edit) : deleteAssociations(edit);
    }

    Result<EditedAccounts> finish() &&
    {
        if (const auto cutOff = putParentsFirst(m_result.records.associations); !cutOff.empty())
            return failBecause("Requested parent account is a child of the account", "{} would be below itself",
                               describeAssociation(idOf(cutOff.front())));
        return std::move(m_result);
    }

private:
    void indexAssociations()
    {
        m_indexes.clear();
        for (const auto& association : m_result.records.associations)
            m_indexes.emplace(idOf(association), m_indexes.size());
    }

    Association* find(const AssociationId& id)
    {
        const auto found = m_indexes.find(id);
        return found != m_indexes.end() ? &m_result.records.associations[found->second] : nullptr;
    }

    Association& insert(Association association)
    {
        m_indexes.emplace(idOf(association), m_result.records.associations.size());
        return m_result.records.associations.emplace_back(std::move(association));
    }

    Result<> requireAccount(const std::string& name)
    {
        if (find({name}) == nullptr)
            return fail("This account '{}' doesn't exist.", excerpt(name));
        return {};
    }

    Result<> checkParent(const Association& account)
    {
        if (account.account == rootAccountName)
            return account.parent.empty() ? Result<>() : fail("The root account can't have a parent");
        if (account.parent.empty() || find({account.parent}) == nullptr)
            return failBecause(fmt::format("Parent account '{}' doesn't exist", excerpt(account.parent)),
                               "add it first");
        return {};
    }

    Result<> addAccounts(const AccountingEdit& edit)
    {
        for (const auto& name : edit.where.accounts) {
            TRY(checkAccountingName(name));
            auto* existing = find({name});
            if (existing != nullptr && edit.action == EditAction::Add)
                continue;
            auto account =
                existing != nullptr ? *existing : Association{.account = name, .parent = rootAccountName, .shares = 1};
            TRY(applySettings(account, edit));
            TRY(checkParent(account));
            m_result.associations.push_back({name});
            if (existing != nullptr) {
                *existing = std::move(account);
                continue;
            }
            if (account.description.empty())
                account.description = name;
            if (account.organization.empty())
                account.organization = account.parent == rootAccountName ? name : account.parent;
            insert(std::move(account));
        }
        return {};
    }

    Result<> addUsers(const AccountingEdit& edit)
    {
        for (const auto& name : edit.where.users) {
            TRY(checkAccountingName(name));
            auto& users = m_result.records.users;
            auto user = std::ranges::lower_bound(users, name, {}, &AccountingUser::name);
            const bool isNew = user == users.end() || user->name != name;
            if (isNew) {
                user = users.insert(user, {name});
                m_result.users.push_back(name);
            }
            TRY(applySettings(*user, edit));
            auto accounts = edit.where.accounts;
            if (isNew && edit.action == EditAction::Add && !user->defaultAccount.empty()
                && !contains(accounts, user->defaultAccount))
                accounts.push_back(user->defaultAccount);
            if (accounts.empty())
                return fail("Need name of account to add user to.");
            if (user->defaultAccount.empty())
                user->defaultAccount = accounts.front();
            for (const auto& account : accounts)
                TRY(addUserTo(account, name, edit));
        }
        return {};
    }

    Result<> addUserTo(const std::string& account, const std::string& user, const AccountingEdit& edit)
    {
        TRY(requireAccount(account));
        for (const auto& partition : edit.where.partitions.empty() ? Words{""} : edit.where.partitions) {
            if (!partition.empty())
                TRY(checkAccountingName(partition));
            auto* association = find({account, user, partition});
            if (association != nullptr && edit.action == EditAction::Add)
                continue;
            if (association == nullptr)
                association = &insert({.account = account, .user = user, .shares = 1, .partition = partition});
            TRY(applySettings(*association, edit));
            m_result.associations.push_back(idOf(*association));
        }
        return {};
    }

    [[nodiscard]] std::vector<AssociationId> selectedAssociations(const AccountingEdit& edit) const
    {
        const auto& records = m_result.records;
        std::vector<AssociationId> ids;
        for (const auto& association : effectiveAssociations(records)) {
            const auto* user = records.findUser(association.user);
            const bool isOfEntity = edit.entity == EditedEntity::Account
                                        ? association.user.empty()
                                        : user != nullptr && passesFilter(*user, edit.where);
            if (isOfEntity && passesFilter(association, edit.where))
                ids.push_back(idOf(association));
        }
        return ids;
    }

    Result<> modifyAssociations(const AccountingEdit& edit)
    {
        std::set<std::string> users;
        for (const auto& id : selectedAssociations(edit)) {
            auto& association = m_result.records.associations[m_indexes.at(id)];
            if (TRY(applySettings(association, edit)) || edit.rawUsage)
                m_result.associations.push_back(id);
            if (id.user.empty())
                TRY(checkParent(association));
            users.insert(id.user);
        }
        for (auto& user : m_result.records.users) {
            if (users.contains(user.name) && TRY(applySettings(user, edit)))
                m_result.users.push_back(user.name);
        }
        return {};
    }

    /// An account takes its users with it, and a user goes with their last association.
    Result<> deleteAssociations(const AccountingEdit& edit)
    {
        const auto selected = selectedAssociations(edit);
        const std::set deleted(selected.begin(), selected.end());
        if (deleted.contains({rootAccountName}))
            return fail("You are not allowed to remove the root account.");
        if (deleted.contains({rootAccountName, "root"}))
            return fail("You are not allowed to remove the root user.");
        auto& records = m_result.records;
        for (const auto& association : records.associations) {
            if (deleted.contains({association.parent}) && !deleted.contains(idOf(association)))
                return failBecause("Can't remove an account that has subaccounts", "delete or move {} first",
                                   association.account);
        }
        std::set<std::string> remainingUsers;
        std::erase_if(records.associations, [&](const Association& association) {
            if (deleted.contains(idOf(association)) || deleted.contains({association.account})) {
                m_result.associations.push_back(idOf(association));
                return true;
            }
            remainingUsers.insert(association.user);
            return false;
        });
        for (const auto& user : records.users) {
            if (!remainingUsers.contains(user.name))
                m_result.users.push_back(user.name);
        }
        std::erase_if(records.users, [&](const AccountingUser& user) { return !remainingUsers.contains(user.name); });
        for (auto& association : records.associations)
            std::erase_if(association.coordinators, [&](const auto& name) { return contains(m_result.users, name); });
        indexAssociations();
        return {};
    }

    Result<> changeCoordinators(const AccountingFilter& where, bool adds)
    {
        for (const auto& name : where.accounts)
            TRY(requireAccount(name));
        for (const auto& name : where.users) {
            if (m_result.records.findUser(name) == nullptr)
                return fail("You specified a non-existent user '{}'.", excerpt(name));
        }
        for (auto& account : m_result.records.associations) {
            if (!account.user.empty() || (!where.accounts.empty() && !contains(where.accounts, account.account)))
                continue;
            for (const auto& user : Words(where.users.empty() ? account.coordinators : where.users)) {
                if (contains(account.coordinators, user) == adds)
                    continue;
                if (adds)
                    account.coordinators.insert(std::ranges::lower_bound(account.coordinators, user), user);
                else
                    std::erase(account.coordinators, user);
                m_result.associations.push_back({account.account, user});
            }
        }
        return {};
    }

    Result<> addQos(const AccountingEdit& edit)
    {
        auto& list = m_result.records.qos;
        for (const auto& name : edit.where.qos) {
            TRY(checkAccountingName(name));
            const auto existing = std::ranges::find(list, name, &Qos::name);
            if (existing != list.end() && edit.action == EditAction::Add)
                continue;
            auto& qos = existing != list.end() ? *existing : list.emplace_back(Qos{.name = name, .description = name});
            TRY(applySettings(qos, edit));
            m_result.qos.push_back(name);
        }
        return {};
    }

    Result<> changeQos(const AccountingEdit& edit)
    {
        for (auto& qos : m_result.records.qos) {
            if (!passesFilter(qos, edit.where))
                continue;
            m_result.qos.push_back(qos.name);
            TRY(applySettings(qos, edit));
        }
        for (const auto& name : edit.action == EditAction::Delete ? m_result.qos : Words())
            TRY(deleteQos(name));
        return {};
    }

    Result<> deleteQos(const std::string& name)
    {
        auto& records = m_result.records;
        if (name == normalQosName)
            return failBecause("You are not allowed to remove the QOS normal", "a job without another QOS gets it");
        if (const auto user = std::ranges::find(records.associations, name, &Association::defaultQos);
            user != records.associations.end())
            return failBecause("Associations have this as their Default QOS", "change the DefaultQOS of {} first",
                               describeAssociation(idOf(*user)));
        std::erase_if(records.qos, [&](const Qos& qos) { return qos.name == name; });
        removeQosFromLists(records, name);
        return {};
    }

    EditedAccounts m_result;
    /// The position of each association in the records.
    std::map<AssociationId, std::size_t> m_indexes;
};

} // namespace

Result<EditedAccounts> editAccounts(const Accounting& accounting, const ChangeAccounting& command)
{
    const auto before = accountRecordsOf(accounting);
    AccountEditor editor(command.startsClean ? initialAccountRecords() : *before);
    bool isLoad = false;
    for (const auto& edit : command.edits) {
        // What an accounts file may have can be loaded too.
        isLoad = edit.action == EditAction::Load;
        if (!isLoad)
            TRY(checkTresAreKnown(edit, accounting));
        TRY(editor.run(edit));
    }
    auto result = TRY(std::move(editor).finish());
    for (const auto& edit : command.edits)
        TRY(checkQosAreKnown(edit, result.records));
    TRY(checkNoPreemptionLoop(*before, result.records));
    TRY(checkDefaultsAreUsable(*before, result.records, /*checksQos=*/!isLoad));
    return result;
}

} // namespace toroid
