// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/admission/admission.h"

#include "scheduler/admission/admission_context.h"
#include "scheduler/tables/scheduler_tables.h"

#include <set>

namespace toroid {

Result<> Admission::requireAdministrator(std::string_view action) const
{
    if (!actor.administers(config))
        return failBecause("Access/permission denied", "only an administrator may {}", action);
    return {};
}

Result<std::vector<const Job*>> Admission::jobsToChange(const std::vector<JobId>& ids) const
{
    std::vector<const Job*> jobs;
    for (const JobId id : std::set(ids.begin(), ids.end())) {
        const auto* job = state.jobs.find(id);
        if (job == nullptr)
            return failBecause("Invalid job id specified", "{}", id);
        if (job->isFinished())
            return failBecause("Job has already finished", "{}", job->label());
        if (job->request->user != actor.name && !config.accounting.isCoordinator(actor.name, job->terms.account))
            TRY(requireAdministrator(
                fmt::format("change job {}, which belongs to {}", job->label(), job->request->user)));
        jobs.push_back(job);
    }
    return jobs;
}

Result<Facts> admit(const Command& command, const Actor& actor, const ClusterState& state, const Hardware& hardware)
{
    SchedulerTables tables(state, hardware);
    return admit(command, actor, tables);
}

Result<Facts> admit(const Command& command, const Actor& actor, SchedulerTables& tables)
{
    Admission admission{actor, tables.state(), *tables.state().config, tables.hardware(), tables};
    TRY(std::visit([&](const auto& specificCommand) { return admitCommand(specificCommand, admission); }, command));
    return std::move(admission.facts);
}

} // namespace toroid
