// SPDX-License-Identifier: GPL-3.0-only
#include "base/count_ceiling.h"
#include "scheduler/admission/admission_context.h"
#include "scheduler/admission/job_admission.h"
#include "scheduler/machine/boot_manager.h"
#include "scheduler/priority/basic_priority.h"
#include "scheduler/priority/candidate_filter.h"
#include "scheduler/priority/dependencies.h"
#include "scheduler/priority/priority.h"

namespace toroid {
namespace {

std::uint32_t inPriorityRange(std::int64_t priority)
{
    return static_cast<std::uint32_t>(
        std::clamp<std::int64_t>(priority, 1, std::numeric_limits<std::uint32_t>::max() - 1));
}

std::uint32_t multifactorPriority(const Job& job, const ClusterState& state)
{
    return PriorityCalculator(state).factorsOf(job).priority(state.config->priority);
}

/// Returns the job's terms in its first partition, against which limits are checked.
JobTerms firstPartitionTerms(const JobTerms& terms)
{
    return terms.options.empty() ? terms : termsIn(terms, terms.options.front());
}

Result<ArraySpec> arrayOf(const JobRequest& request, const ClusterConfig& config)
{
    if (request.array.empty())
        return ArraySpec();
    auto array = TRY(within("Invalid job array specification", parseArraySpec(request.array)));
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
    if (request.reboot && config.terms().canRebootNodes && !mayRebootNodes(admission.actor, config))
        return failBecause("Access/permission denied", "--reboot is for administrators{}",
                           config.modes.groups.empty() ? "" : " and the users in AllowUserBoot");
    return request.nice < 0 ? admission.requireAdministrator("give a job a negative nice value") : Result<>();
}

JobRequest changedRequest(const Job& job, const UpdateJob& command)
{
    auto request = *job.request;
    // The changed request belongs to one array task, so it keeps only that task's emulated outcome.
    request.trueRunTime = job.trueRunTime();
    request.trueExitCode = job.trueExitCode();
    request.taskOutcomes = std::vector<TaskOutcome>();
    request.name = command.name.value_or(request.name);
    request.comment = command.comment.value_or(request.comment);
    request.partition = command.partition.value_or(job.terms.partition);
    request.account = command.account.value_or(request.account);
    request.qos = command.qos.value_or(request.qos);
    request.reservation = command.reservation.value_or(request.reservation);
    request.constraint = command.constraint.value_or(request.constraint);
    request.dependency = command.dependency.value_or(request.dependency);
    request.requiredNodes = command.requiredNodes.value_or(request.requiredNodes);
    request.excludedNodes = command.excludedNodes.value_or(request.excludedNodes);
    request.minNodes = command.minNodes.value_or(request.minNodes);
    request.maxNodes = command.maxNodes.value_or(request.maxNodes);
    request.nice = command.nice.value_or(request.nice);
    request.requeue = command.requeue.value_or(request.requeue);
    request.timeLimit = command.timeLimit.value_or(job.terms.timeLimit);
    request.begin = command.begin ? command.begin : request.begin;
    request.minTime = command.minTime ? command.minTime : request.minTime;
    request.hold = job.hold != Hold::None;
    if (command.minNodes)
        request.geometry.reset();
    if (!command.minTime && request.minTime > request.timeLimit)
        request.minTime = request.timeLimit;
    return request;
}

Result<JobTerms> changedTerms(const Job& job, const std::shared_ptr<const JobRequest>& request,
                              const UpdateJob& command, const Admission& admission)
{
    const bool reshapes = command.partition || command.minNodes || command.account || command.qos || command.reservation
                          || command.constraint || command.requiredNodes || command.excludedNodes || command.minTime;
    if (!job.isPending() && (reshapes || command.dependency || command.begin))
        return failBecause("Job is no longer pending execution", "job {} can't move or change its size", job.label());

    auto changed = job;
    changed.request = request;
    auto& terms = changed.terms;
    if (job.isPending() && (reshapes || command.timeLimit)) {
        terms = TRY(termsFor(*request, admission.state, admission.hardware));
        if (command.partition)
            TRY(checkPrivileges(*request, terms, admission));
        TRY(checkSubmission(*request, firstPartitionTerms(terms), 1, admission.state, &job));
    } else {
        terms.timeLimit = command.timeLimit.value_or(terms.timeLimit);
    }

    terms.priorityIsFixed = job.terms.priorityIsFixed || command.priority > 0U;
    if (command.priority > 0U)
        terms.priority = command.priority.value_or(0);
    else if (usesMultifactor(admission.config) && !terms.priorityIsFixed && job.isPending())
        terms.priority = multifactorPriority(changed, admission.state);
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
    fact.array = TRY(arrayOf(request, config));
    const int count = std::max(1, static_cast<int>(fact.array.indexes.size()));
    const bool followsConfig = config.scheduler.policy == Policy::Slurm;
    if (followsConfig && count > config.maxJobCount - state.jobs.size())
        return failBecause("Resource temporarily unavailable", "the cluster holds MaxJobCount={} jobs",
                           config.maxJobCount);

    fact.terms = TRY(termsFor(request, state, admission.hardware));
    if (std::ranges::count(fact.terms.size.gres.items, countCeiling, &Count::amount) > 0)
        return failBecause("Invalid generic resource (gres) specification", "the job's total is 2048P or more");
    TRY(checkPrivileges(request, fact.terms, admission));
    if (config.accounting.enforceLimits)
        TRY(checkSubmission(request, firstPartitionTerms(fact.terms), count, state));
    fact.dependencies = TRY(admitDependencies(request.dependency, nullptr, state));
    fact.hold = followsConfig && config.scheduler.holdsNewJobs ? Hold::Admin : request.hold ? Hold::User : Hold::None;
    fact.terms.priority =
        usesMultifactor(config)
            ? multifactorPriority({.request = command.request, .terms = fact.terms, .submitted = state.now}, state)
            : basicPriority(state.submissionCount, request.nice);
    admission.facts.emplace_back(std::move(fact));
    return {};
}

Result<> admitCommand(const UpdateJob& command, Admission& admission)
{
    const auto& job = *TRY(admission.activeJobs({command.id})).front();
    const auto request = std::make_shared<const JobRequest>(changedRequest(job, command));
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
        if (!job.task)
            return failBecause("Invalid job array specification", "job {} is no array", job.label());
        facts.emplace_back(ThrottleChanged{job.task->arrayId, *command.arrayThrottle});
    }
    if (command.priority == 0U && job.isPending())
        return admitCommand(HoldJobs{{job.id}, Hold::Admin}, admission);
    return {};
}

} // namespace toroid
