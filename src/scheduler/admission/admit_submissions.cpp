// SPDX-License-Identifier: GPL-3.0-only
#include "base/count_ceiling.h"
#include "cluster/job_update.h"
#include "scheduler/admission/admission_context.h"
#include "scheduler/admission/job_admission.h"
#include "scheduler/machine/boot_manager.h"
#include "scheduler/priority/basic_priority.h"
#include "scheduler/priority/candidate_filter.h"
#include "scheduler/priority/dependencies.h"
#include "scheduler/tables/scheduler_tables.h"

namespace toroid {
namespace {

/// Returns the job's terms in its first partition, against which limits are checked.
JobTerms firstPartitionTerms(const JobTerms& terms)
{
    return terms.candidatePartitions.empty() ? terms : termsIn(terms, terms.candidatePartitions.front());
}

Result<ArraySpec> parseJobArray(const JobRequest& request, const ClusterConfig& config)
{
    if (request.array.empty())
        return ArraySpec();
    auto array = TRY(withErrorContext("Invalid job array specification", parseArraySpec(request.array)));
    if (array.indexes.back() >= config.maxArraySize)
        return failBecause("Invalid job array specification", "indexes must be below MaxArraySize={}",
                           config.maxArraySize);
    return array;
}

Result<> checkPrivileges(const JobRequest& request, const JobTerms& terms, const Admission& admission)
{
    const bool someAreRootOnly = std::ranges::any_of(admission.state.partitions, &Partition::rootOnly);
    for (const auto& name : someAreRootOnly ? listItems(terms.partition) : Words()) {
        if (const auto* partition = admission.state.findPartition(name); partition != nullptr && partition->rootOnly)
            TRY(admission.requireAdministrator("put a job in partition " + name));
    }
    const auto& config = admission.config;
    if (request.reboot && config.traits().canRebootNodes && !mayRebootNodes(admission.actor, config))
        return failBecause("Access/permission denied", "--reboot is for administrators{}",
                           config.modes.groups.empty() ? "" : " and the users in AllowUserBoot");
    return request.nice < 0 ? admission.requireAdministrator("give a job a negative nice value") : Result<>();
}

Result<JobTerms> changedTerms(const Job& job, const std::shared_ptr<const JobRequest>& request,
                              const UpdateJob& command, const Admission& admission)
{
    const auto rule = strictestRuleOf(command);
    const bool needsRecheck = rule == Changeable::WhilePendingWithRecheck;
    if (!job.isPending() && rule >= Changeable::WhilePending)
        return failBecause("Job is no longer pending execution", "job {} can't move or change its size", job.label());

    auto updatedJob = job;
    updatedJob.request = request;
    auto& terms = updatedJob.terms;
    if (job.isPending() && (needsRecheck || command.timeLimit)) {
        terms = TRY(termsFor(*request, admission.tables));
        if (command.partition)
            TRY(checkPrivileges(*request, terms, admission));
        TRY(admission.tables.limits().checkSubmission(*request, firstPartitionTerms(terms), /*count=*/1, &job));
    } else {
        terms.timeLimit = command.timeLimit.value_or(terms.timeLimit);
    }

    // Priority=0 holds the job instead.
    const bool setsPriority = command.priority > 0U;
    terms.priorityIsFixed = job.terms.priorityIsFixed || setsPriority;
    if (setsPriority)
        terms.priority = command.priority.value_or(0);
    else if (usesMultifactor(admission.config) && !terms.priorityIsFixed && job.isPending())
        terms.priority = admission.tables.priorities().priorityOf(updatedJob);
    else
        terms.priority = inPriorityRange(std::int64_t{job.terms.priority} + job.request->nice - request->nice);
    return terms;
}

} // namespace

Result<> admitCommand(const SubmitJob& command, Admission& admission)
{
    const auto& state = admission.state;
    const auto& config = admission.config;
    const auto& request = *command.request;
    if (request.user != admission.actor.name)
        TRY(admission.requireAdministrator("submit a job as someone else"));

    JobSubmitted fact{.id = command.id.value_or(std::max(state.lastJobId + 1, config.firstJobId)),
                      .request = command.request};
    if (state.jobs.find(fact.id) != nullptr)
        return failBecause("Duplicate job id", "{}", fact.id);
    fact.array = TRY(parseJobArray(request, config));
    const int count = std::max(1, static_cast<int>(fact.array.indexes.size()));
    const bool usesSlurmPolicy = config.scheduler.policy == Policy::Slurm;
    if (usesSlurmPolicy && count > config.maxJobCount - state.jobs.size())
        return failBecause("Resource temporarily unavailable", "the cluster holds MaxJobCount={} jobs",
                           config.maxJobCount);

    fact.terms = TRY(termsFor(request, admission.tables));
    const bool gresTotalOverflows = std::ranges::count(fact.terms.size.gres.items, countCeiling, &Count::amount) > 0;
    if (gresTotalOverflows)
        return failBecause("Invalid generic resource (gres) specification", "the job's total is 2048P or more");
    TRY(checkPrivileges(request, fact.terms, admission));
    if (config.accounting.enforceLimits)
        TRY(admission.tables.limits().checkSubmission(request, firstPartitionTerms(fact.terms), count));
    fact.dependencies = TRY(admitDependencies(request.dependency, /*dependent=*/nullptr, state));
    fact.hold = usesSlurmPolicy && config.scheduler.holdsNewJobs ? Hold::Admin : request.hold ? Hold::User : Hold::None;
    fact.terms.priority = usesMultifactor(config)
                              ? admission.tables.priorities().priorityOf(
                                    {.request = command.request, .terms = fact.terms, .submitted = state.now})
                              : basicPriority(state.submissionCount, request.nice);
    admission.facts.emplace_back(std::move(fact));
    return {};
}

Result<> admitCommand(const UpdateJob& command, Admission& admission)
{
    const auto& job = *TRY(admission.jobsToChange({command.id})).front();
    const auto request = std::make_shared<const JobRequest>(updatedRequest(job, command));
    if (request->timeLimit > job.terms.timeLimit || command.priority > job.terms.priority
        || request->nice < job.request->nice)
        TRY(admission.requireAdministrator("raise a time limit or a priority"));

    auto& facts = admission.facts;
    auto terms = TRY(changedTerms(job, request, command, admission));
    facts.emplace_back(JobChanged{job.id, request, std::move(terms)});
    if (command.dependency)
        facts.emplace_back(
            DependenciesChanged{job.id, TRY(admitDependencies(*command.dependency, &job, admission.state))});
    if (command.begin)
        facts.push_back(*command.begin > admission.state.now ? Fact(JobDeferred{job.id, *command.begin})
                                                             : Fact(JobEligible{job.id}));
    if (command.arrayThrottle) {
        if (!job.arrayTask)
            return failBecause("Invalid job array specification", "job {} is no array", job.label());
        facts.emplace_back(ThrottleChanged{job.arrayTask->arrayId, *command.arrayThrottle});
    }
    if (command.priority == 0U && job.isPending())
        return admitCommand(HoldJobs{{job.id}, Hold::Admin}, admission);
    return {};
}

} // namespace toroid
