// SPDX-License-Identifier: GPL-3.0-only
// This file builds the actions on accounts, users, QOS and limits. Their forms send sacctmgr.
#include "cluster/account_records.h"
#include "cluster/accounting_keys.h"
#include "gui/actions/cluster_actions.h"
#include "gui/kit/page_ids.h"
#include "gui/session/wording.h"

namespace toroid {
namespace {

struct AccountingFieldSpec {
    const char* key = nullptr;
    QString label;
    QString section;
};

std::vector<AccountingFieldSpec> groupLimitFields()
{
    const auto section = ClusterActions::tr("All jobs together");
    return {{"GrpTRES", ClusterActions::tr("Resources"), section},
            {"GrpJobs", ClusterActions::tr("Running jobs"), section},
            {"GrpSubmitJobs", ClusterActions::tr("Submitted jobs"), section},
            {"GrpTRESMins", ClusterActions::tr("Budget in minutes"), section},
            {"GrpTRESRunMins", ClusterActions::tr("Minutes of running jobs"), section},
            {"GrpWall", ClusterActions::tr("Budget of run time"), section}};
}

std::vector<AccountingFieldSpec> jobLimitFields()
{
    const auto section = ClusterActions::tr("Each job");
    return {{"MaxWallDurationPerJob", ClusterActions::tr("Time limit"), section},
            {"MaxTRESPerJob", ClusterActions::tr("Resources"), section},
            {"MaxTRESPerNode", ClusterActions::tr("Resources on a node"), section},
            {"MaxTRESMinsPerJob", ClusterActions::tr("Minutes of resources"), section}};
}

/// Makes the fields of a record's settings, with their present values. Clearing a field lifts its limit.
template <class Record>
std::vector<CommandForm::Field> accountingFields(const Record& record, std::vector<AccountingFieldSpec> specs)
{
    std::ranges::move(groupLimitFields(), std::back_inserter(specs));
    std::ranges::move(jobLimitFields(), std::back_inserter(specs));
    std::vector<CommandForm::Field> fields;
    for (const auto& [name, label, section] : specs) {
        const auto& key = *findAccountingKey<Record>(name);
        CommandForm::Field field{.key = QLatin1String(name) + u'=',
                                 .label = label,
                                 .value = toQString(key.format(record, ValueSyntax::CommandLine)),
                                 .section = section};
        field.isTresList = key.content == KeyContent::Tres;
        if (key.name().starts_with("Grp") || key.name().starts_with("Max")) {
            field.hint = field.isTresList ? ClusterActions::tr("Such as cpu=64,gres/gpu=8")
                                          : ClusterActions::tr("None of its own");
            field = field.clearable(field.isTresList ? QString() : QStringLiteral("-1"));
        }
        fields.push_back(std::move(field));
    }
    return fields;
}

Words sacctmgrCommand(const char* verb, const Association& association)
{
    Words command{"sacctmgr", "--immediate",
                  verb,       association.user.empty() ? "account" : "user",
                  "where",    "Name=" + (association.user.empty() ? association.account : association.user)};
    if (!association.user.empty())
        command.push_back("Account=" + association.account);
    if (!association.partition.empty())
        command.push_back("Partition=" + association.partition);
    return command;
}

QStringList accountNames(const Accounting& accounting)
{
    QStringList names;
    for (const auto& association : accounting.associations) {
        if (association.user.empty())
            names.append(toQString(association.account));
    }
    return names;
}

} // namespace

ClusterActions::Actions ClusterActions::forLimit(const LimitUse& limit)
{
    Actions actions;
    if (m_session.offersAdministration()) {
        auto command = limit.commandToSet("");
        const auto key = toQString(command.back());
        command.pop_back();
        const auto use = limit.used ? tr("%1 uses %2. The limit holds back %n job(s).", nullptr,
                                         static_cast<int>(limit.stoppedJobs.size()))
                                          .arg(toQString(limit.subject()), toQString(limit.format(*limit.used)))
                                    : tr("It holds for each job.");
        const auto reach = limit.user.empty() && limit.account.empty()
                               ? QString()
                               : u' ' + tr("A change holds for everyone in this QOS.");
        const CommandForm::Field value{
            key, toQString(limit.title()), toQString(limit.format(limit.bound)), {}, tr("No limit")};
        actions.push_back(formAction(tr("Change Limit…"), {tr("A Limit of %1").arg(toQString(limit.owner.name())),
                                                           use + reach,
                                                           tr("Change"),
                                                           command,
                                                           {value.clearable(QStringLiteral("-1"))}}));
    }
    if (auto jobs = limit.stoppedJobs; !jobs.empty()) {
        std::ranges::sort(jobs);
        actions.push_back(jumpAction(tr("Go to Its Jobs"), pageId::jobs,
                                     {.title = tr("Held back by %1").arg(toQString(limit.title())), .jobs = jobs}));
    }
    return actions;
}

ClusterActions::Actions ClusterActions::forAssociation(const Association& association)
{
    Actions actions;
    const bool isUser = !association.user.empty();
    const auto name =
        toQString(LimitUse::Owner{{}, association.account, association.user, association.partition}.name());
    // The form must show what the association sets itself, and not what it inherits.
    const auto records = accountRecordsOf(m_session.state().config->accounting);
    const auto own = std::ranges::find(records->associations, idOf(association),
                                       [](const Association& record) { return idOf(record); });
    if (m_session.offersAdministration() && own != records->associations.end()) {
        auto command = sacctmgrCommand("modify", association);
        command.emplace_back("set");
        const auto general = tr("Shares and QOS");
        actions.push_back(formAction(
            tr("Edit…"), {tr("Edit %1").arg(name),
                          {},
                          tr("Change"),
                          command,
                          accountingFields(*own, {{"Fairshare", tr("Shares"), general},
                                                  {"QOS", tr("QOS"), general},
                                                  {"DefaultQOS", tr("Default QOS"), general},
                                                  {"MaxJobs", tr("Running jobs of a user"), general},
                                                  {"MaxSubmitJobs", tr("Submitted jobs of a user"), general}})}));
        if (isUser || !own->parent.empty())
            actions.push_back(confirmAction(tr("Remove…"), tr("Remove %1?").arg(name), tr("Remove"),
                                            {sacctmgrCommand("delete", association)}));
    }
    if (isUser)
        actions.push_back(
            jumpAction(tr("Go to Jobs"), pageId::jobs,
                       {.title = tr("Jobs of %1").arg(toQString(association.user)), .user = association.user}));
    return actions;
}

ClusterActions::Actions ClusterActions::forQos(const Qos& qos)
{
    if (!m_session.offersAdministration())
        return {};
    const auto name = toQString(qos.name);
    const auto general = tr("General");
    const auto eachUser = tr("Each user or account");
    const auto fields = accountingFields(qos, {{"Priority", tr("Priority"), general},
                                               {"UsageFactor", tr("Usage factor"), general},
                                               {"Preempt", tr("Preempts"), general},
                                               {"Flags", tr("Flags"), general},
                                               {"MaxTRESPerUser", tr("Resources of a user"), eachUser},
                                               {"MaxJobsPerUser", tr("Running jobs of a user"), eachUser},
                                               {"MaxSubmitJobsPerUser", tr("Submitted jobs of a user"), eachUser},
                                               {"MaxTRESPerAccount", tr("Resources of an account"), eachUser},
                                               {"MaxJobsPerAccount", tr("Running jobs of an account"), eachUser}});
    return {formAction(tr("Edit…"), {tr("Edit QOS %1").arg(name),
                                     {},
                                     tr("Change"),
                                     {"sacctmgr", "--immediate", "modify", "qos", "where", "Name=" + qos.name, "set"},
                                     fields}),
            confirmAction(tr("Remove…"), tr("Remove QOS %1?").arg(name), tr("Remove"),
                          {{"sacctmgr", "--immediate", "delete", "qos", "where", "Name=" + qos.name}})};
}

ClusterActions::Actions ClusterActions::accountingAdditions(const std::string& account)
{
    if (!m_session.offersAdministration())
        return {};
    const auto accounts = accountNames(m_session.state().config->accounting);
    const auto suggestion = toQString(account.empty() ? "root" : account);
    const CommandForm::Field name{"Name=", tr("Name"), {}, {}, {}, /*required=*/true};
    const CommandForm::Field shares{"Fairshare=", tr("Shares"), {}, {}, "1"};
    const auto addition = [&](const QString& text, const QString& title, const char* entity,
                              std::vector<CommandForm::Field> fields) {
        return formAction(text, {title, {}, tr("Add"), {"sacctmgr", "--immediate", "add", entity}, std::move(fields)});
    };
    return {addition(tr("Account…"), tr("Add an Account"), "account",
                     {name, {"Parent=", tr("Parent"), suggestion, accounts, {}, true}, shares}),
            addition(tr("User…"), tr("Add a User"), "user",
                     {name, {"Account=", tr("Account"), suggestion, accounts, {}, true}, shares}),
            addition(tr("QOS…"), tr("Add a QOS"), "qos", {name, {"Priority=", tr("Priority"), {}, {}, "0"}})};
}

} // namespace toroid
