// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/account_editor.h"
#include "cluster/account_records.h"
#include "cluster/accounting_keys.h"
#include "commands/accounting/sacctmgr_request.h"

#include <algorithm>

namespace toroid {
namespace {

using ChangeAction = AccountingEdit::Action;
using ChangedEntity = AccountingEdit::Entity;

std::string namesUnder(std::string_view title, const Words& names)
{
    return names.empty() ? "" : fmt::format(" {}\n  {}\n", title, joined(names, "\n  "));
}

/// Formats the edit's settings for one kind of record, with the values as `show` has them.
template <class Record>
std::string settingLines(const AccountingEdit& edit, int width, const Words& leftOut)
{
    std::string lines;
    for (const auto& setting : edit.settings) {
        const auto* key = findAccountingKey<Record>(setting.key);
        if (Record sample; key != nullptr && !contains(leftOut, setting.key)
                           && key->parse(sample, setting.value, ValueSyntax::CommandLine)) {
            const auto name = contains({"MaxWall", "MaxTRES"}, key->header) ? std::string(key->header) : setting.key;
            lines += fmt::format("  {:{}} = {}\n", name, width, key->format(sample, ValueSyntax::CommandLine));
        }
    }
    return lines;
}

/// Writes what sacctmgr says about a change.
class ChangeReport {
public:
    ChangeReport(const AccountingEdit& edit, const EditedAccounts& edited, std::string cluster)
        : m_edit(edit)
        , m_edited(edited)
        , m_cluster(std::move(cluster))
    {
    }

    [[nodiscard]] std::string text() const
    {
        if (m_edit.entity == ChangedEntity::Coordinator)
            return coordinators();
        if (m_edit.action == ChangeAction::Modify)
            return modified();
        if (m_edit.action == ChangeAction::Delete)
            return deleted();
        return m_edit.entity == ChangedEntity::Qos    ? addedQos()
               : m_edit.entity == ChangedEntity::User ? addedUsers()
                                                      : addedAccounts();
    }

private:
    [[nodiscard]] Words namesOf(std::string AssociationId::* member) const
    {
        Words names;
        for (const auto& id : m_edited.associations) {
            if (!contains(names, id.*member))
                names.push_back(id.*member);
        }
        return names;
    }

    [[nodiscard]] Words associationLines() const
    {
        Words lines;
        for (const auto& id : m_edited.associations) {
            lines.push_back(id.user.empty() ? fmt::format("C = {:10} A = {}", m_cluster, id.account)
                                            : fmt::format("C = {:10} A = {:20} U = {:9}{}{}", m_cluster, id.account,
                                                          id.user, id.partition.empty() ? "" : " P = ", id.partition));
        }
        return lines;
    }

    [[nodiscard]] std::string addedQos() const
    {
        const auto& last = m_edited.records.qos.back();
        const bool isNamedAfterEach = m_edited.qos.size() > 1 && last.description == last.name;
        return fmt::format("{} Settings\n  Description    = {}\n{}", namesUnder("Adding QOS(s)", m_edited.qos),
                           isNamedAfterEach ? "QOS Name" : last.description,
                           settingLines<Qos>(m_edit, 24, {"Description"}));
    }

    [[nodiscard]] std::string addedAccounts() const
    {
        const auto givenOr = [&](std::string_view key, const std::string& fallback) {
            const auto given = std::ranges::find(m_edit.settings, key, &AccountingSetting::key);
            return given != m_edit.settings.end() ? given->value : fallback;
        };
        Words lines;
        for (const auto& id : m_edited.associations)
            lines.push_back(fmt::format("A = {:10} C = {:10}", id.account, m_cluster));
        return fmt::format("{} Settings\n  Description     = {}\n  Organization    = {}\n{} Settings\n{}"
                           "  Parent        = {}\n",
                           namesUnder("Adding Account(s)", namesOf(&AssociationId::account)),
                           givenOr("Description", "Account Name"), givenOr("Organization", "Parent/Account Name"),
                           namesUnder("Associations", lines),
                           settingLines<Association>(m_edit, 13, {"Description", "Organization", "Parent"}),
                           givenOr("Parent", rootAccountName));
    }

    [[nodiscard]] std::string addedUsers() const
    {
        Words lines;
        for (const auto& id : m_edited.associations)
            lines.push_back(fmt::format("U = {:9} A = {:10} C = {:10}{}{}", id.user, id.account, m_cluster,
                                        id.partition.empty() ? "" : " P = ", id.partition));
        const auto userSettings = settingLines<AccountingUser>(m_edit, 15, {});
        return fmt::format("{}{}{}{} Non Default Settings\n{}", namesUnder("Adding User(s)", m_edited.users),
                           userSettings.empty() ? "" : " Settings =\n", userSettings,
                           namesUnder("Associations =", lines), settingLines<Association>(m_edit, 13, {}));
    }

    [[nodiscard]] std::string modified() const
    {
        const auto isDescriptive = [](const AccountingSetting& setting) {
            return setting.key == "Description" || setting.key == "Organization";
        };
        auto text = namesUnder("Modified qos...", m_edited.qos) + namesUnder("Modified users...", m_edited.users);
        if (std::ranges::any_of(m_edit.settings, isDescriptive))
            text += namesUnder("Modified accounts...", namesOf(&AssociationId::account));
        if (m_edit.rawUsage || !std::ranges::all_of(m_edit.settings, isDescriptive))
            text += namesUnder(m_edit.entity == ChangedEntity::User ? "Modified user associations..."
                                                                    : "Modified account associations...",
                               associationLines());
        return text;
    }

    [[nodiscard]] std::string deleted() const
    {
        if (m_edit.entity == ChangedEntity::Qos)
            return namesUnder("Deleting QOS(s)...", m_edited.qos);
        if (m_edit.entity == ChangedEntity::User && !selectsAssociations(m_edit.where))
            return namesUnder("Deleting users...", m_edited.users);
        return (m_edit.entity == ChangedEntity::User
                    ? namesUnder("Deleting user associations...", associationLines())
                    : namesUnder("Deleting accounts...", namesOf(&AssociationId::account)))
               + namesUnder("Deleting users (No Associations)...", m_edited.users);
    }

    [[nodiscard]] std::string coordinators() const
    {
        const bool adds = m_edit.action == ChangeAction::Add;
        return namesUnder(adds ? "Adding Coordinator User(s)" : "Removing Coordinator User(s)",
                          namesOf(&AssociationId::user))
               + namesUnder(adds ? "To Account(s) and all sub-accounts" : "From Account(s)",
                            namesOf(&AssociationId::account));
    }

    const AccountingEdit& m_edit;
    const EditedAccounts& m_edited;
    std::string m_cluster;
};

Result<SacctmgrRequest> beginRequest(ChangeAction action, Arguments words, const ClusterConfig& config)
{
    using enum SacctmgrEntity;
    const auto entity = words.empty() ? std::nullopt : findSacctmgrEntity(words.front());
    const bool modifies = action == ChangeAction::Modify;
    if (entity == Cluster && !modifies)
        return fail("there is one cluster, which ClusterName in slurm.conf names");
    if (!entity
        || (entity != Account && entity != User && entity != Qos && entity != (modifies ? Cluster : Coordinator)))
        return failBecause(fmt::format("No valid entity in {} command", modifies                      ? "modify"
                                                                        : action == ChangeAction::Add ? "add"
                                                                                                      : "delete"),
                           "use account, user, qos or {}", modifies ? "cluster" : "coordinator");
    SacctmgrRequest request(*entity, config);
    request.edit.action = action;
    return request;
}

Result<> carryOut(Invocation& invocation, const Options& options, const SacctmgrRequest& request)
{
    const auto& config = *invocation.state().config;
    const auto& edit = request.edit;
    if (request.isForOtherCluster)
        return failBecause("This cluster doesn't exist", "the only one is {}", config.name);
    if (edit.entity == ChangedEntity::Account && (!edit.where.users.empty() || !edit.where.partitions.empty()))
        return fail("an account has no User or Partition; name the entity user instead");
    const ChangeAccounting command{{edit}};
    const auto edited = TRY(editAccounts(config.accounting, command));
    if (!edited.touchesNothing())
        return commitAccountingChange(invocation, options, command, ChangeReport(edit, edited, config.name).text());
    if (!options.has("quiet"))
        invocation.printLine(edit.action == ChangeAction::Add      ? " Nothing new added."
                             : edit.action == ChangeAction::Modify ? " Nothing modified"
                                                                   : " Nothing deleted");
    return fail("{}", edit.action == ChangeAction::Add ? "all of that exists already" : "nothing meets the conditions");
}

} // namespace

Result<> commitAccountingChange(Invocation& invocation, const Options& options, ChangeAccounting command,
                                const std::string& report)
{
    if (options.has("readonly"))
        return fail("Can't run this command in readonly mode.");
    if (options.has("immediate"))
        TRY(invocation.execute(std::move(command)));
    if (!options.has("quiet"))
        invocation.output += report;
    if (!options.has("immediate"))
        return failBecause("Changes Discarded", "Toroid doesn't ask for confirmation; add -i to commit them");
    return {};
}

Result<> sacctmgrAdd(Invocation& invocation, const Options& options, Arguments words)
{
    auto request = TRY(beginRequest(ChangeAction::Add, words, *invocation.state().config));
    for (const auto& text : words.subspan(1)) {
        if (const AccountingWord word(text); !word.isFlag("where set") && !request.readNames(word))
            TRY(request.readSetting(word));
    }
    const auto& [accounts, users, partitions, qos, values] = request.edit.where;
    const auto entity = request.edit.entity;
    if (entity == ChangedEntity::Coordinator && (accounts.empty() || users.empty()))
        return fail("You need to specify a user list and an account list here.");
    if ((entity == ChangedEntity::Qos ? qos : entity == ChangedEntity::Account ? accounts : users).empty())
        return fail("Need name of {} to add.", entity == ChangedEntity::Qos    ? "qos"
                                               : entity == ChangedEntity::User ? "user"
                                                                               : "account");
    return carryOut(invocation, options, request);
}

Result<> sacctmgrModify(Invocation& invocation, const Options& options, Arguments words)
{
    auto request = TRY(beginRequest(ChangeAction::Modify, words, *invocation.state().config));
    bool isSetting = false;
    for (const auto& text : words.subspan(1)) {
        if (const AccountingWord word(text); word.isFlag("where set"))
            isSetting = word.is("set");
        else
            TRY(isSetting ? request.readSetting(word) : request.readCondition(word));
    }
    if (request.edit.settings.empty() && !request.edit.rawUsage)
        return failBecause("You didn't give me anything to set", "write the changes after the word set");
    // Slurm asks before it changes every record, even with -i.
    if (!request.hasCondition && request.edit.where.accounts.empty())
        return failBecause("You didn't set any conditions with 'WHERE'",
                           "name what to change, or give Cluster={} for all", invocation.state().config->name);
    return carryOut(invocation, options, request);
}

Result<> sacctmgrDelete(Invocation& invocation, const Options& options, Arguments words)
{
    auto request = TRY(beginRequest(ChangeAction::Delete, words, *invocation.state().config));
    for (const auto& text : words.subspan(1)) {
        if (const AccountingWord word(text); !word.isFlag("where"))
            TRY(request.readCondition(word));
    }
    if (!request.hasCondition)
        return fail("No conditions given to remove, not executing.");
    return carryOut(invocation, options, request);
}

} // namespace toroid
