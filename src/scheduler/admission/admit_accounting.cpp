// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/account_editor.h"
#include "cluster/account_records.h"
#include "scheduler/admission/accounting_rights.h"
#include "scheduler/admission/admission_context.h"
#include "scheduler/tables/usage_changes.h"

#include <set>

namespace toroid {
namespace {

/// Refuses to delete an association or a QOS that a waiting or running job uses.
Result<> checkNoJobLosesItsRecords(const AccountingChanged& change, const AccountRecords& after,
                                   const ClusterState& state)
{
    if (change.deletedAssociations.empty() && change.deletedQos.empty())
        return {};
    const std::set deleted(change.deletedAssociations.begin(), change.deletedAssociations.end());
    std::set<AssociationId> remaining;
    for (const auto& association : after.associations)
        remaining.insert(idOf(association));
    for (const auto* job : state.jobs.all()) {
        if (job->isFinished())
            continue;
        const auto& account = job->terms.account;
        const auto loses = [&](const std::string& partition) {
            const AssociationId own{account, job->request->user, partition};
            return deleted.contains(own) || (!remaining.contains(own) && deleted.contains({account, own.user}));
        };
        const auto isDeleted = [&](const std::string& qos) { return contains(change.deletedQos, qos); };
        if (deleted.contains({account}) || std::ranges::any_of(listItems(job->terms.partition), loses)
            || std::ranges::any_of(listItems(job->terms.qos), isDeleted))
            return failBecause("Job(s) active, cancel job(s) before remove", "job {} of {} has account {} and QOS {}",
                               job->label(), job->request->user, account, job->terms.qos);
    }
    return {};
}

/// Carries out `set RawUsage=` for the associations or QOS that `edited` lists.
Result<> setRawUsage(double usage, const EditedAccounts& edited, Admission& admission)
{
    TRY(admission.requireAdministrator("reset usage"));
    if (usage != 0)
        return fail("RawUsage can only be set to 0");
    if (!edited.associations.empty() || !edited.qos.empty())
        addUsageReset({edited.associations, edited.qos}, admission.state, admission.facts);
    return {};
}

} // namespace

Result<> admitCommand(const ChangeAccounting& command, Admission& admission)
{
    const auto& accounting = admission.config.accounting;
    const auto& actor = admission.actor;
    TRY(checkMayUseSacctmgr(command, actor, admission.config));
    const auto edited = TRY(editAccounts(accounting, command));
    auto change = changesBetween(*accountRecordsOf(accounting), edited.records);
    TRY(checkMayChangeRecords(change, edited.records, actor, admission.config));
    TRY(checkNoJobLosesItsRecords(change, edited.records, admission.state));
    if (!change.empty())
        admission.facts.emplace_back(std::move(change));
    for (const auto& edit : command.edits) {
        if (edit.rawUsage)
            TRY(setRawUsage(*edit.rawUsage, edited, admission));
    }
    return {};
}

} // namespace toroid
