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
#include "slurmtext/time_text.h"

namespace toroid {
namespace {

/// Sets what holds back the priority or the start of a job that is new, or has new terms.
void applyQosHolds(Job& job, SchedulerTables& tables)
{
    job.terms.waitsToAccrue = !tables.limits().accrualRulesOf(*job.request, job.terms).empty();
    job.terms.isBelowUsageThreshold = tables.priorities().isBelowUsageThreshold(job);
}

Result<ArraySpec> parseJobArray(const JobRequest& request, const ClusterConfig& config)
{
    if (request.array.empty())
        return ArraySpec();
    auto array = TRY(withErrorContext("Invalid job array specification", parseArraySpec(request.array)));
    if (array.indexes.back() >= config.maxArraySize)
        return failBecause("Invalid job array specification", "indexes must be below MaxArraySize={}",
                           config.maxArraySize);
    if (const int maximum = config.scheduler.maxArrayTasks; maximum > 0 && std::ssize(array.indexes) > maximum)
        return failBecause("Invalid job array specification", "SchedulerParameters has max_array_tasks={}", maximum);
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
        terms.isExemptFromWallLimits =
            job.terms.isExemptFromWallLimits || (command.timeLimit && terms.timeLimit > job.terms.timeLimit);
        TRY(admission.tables.limits().checkSubmission(*request, terms, /*count=*/1, &job));
        if (usesMultifactor(admission.config))
            applyQosHolds(updatedJob, admission.tables);
        if (terms.qos == job.terms.qos && terms.account == job.terms.account) {
            terms.waitsToAccrue = job.terms.waitsToAccrue;
            terms.accruesSince = job.terms.accruesSince;
        }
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

Result<> checkDeadline(const JobRequest& request, Time now)
{
    if (!request.deadline)
        return {};
    if (request.begin > request.deadline)
        return fail("Incompatible begin and deadline time specification");
    if (std::max(now, request.begin.value_or(now)) <= latestStartOf(request))
        return {};
    return failBecause(request.minTime ? "Invalid time-min specification (exceeds job's time or other limits)"
                                       : "Requested time limit is invalid (missing or exceeds some limit)",
                       "the job can't end by its deadline, {}", formatTime(*request.deadline));
}

/// Returns the request as it is stored: with its place in a heterogeneous job and, if it has a deadline, with the
/// partition's DefaultTime, which must then fit as a `--time` would.
std::shared_ptr<const JobRequest> completedRequest(const std::shared_ptr<const JobRequest>& request,
                                                   std::optional<HetComponent> component, const JobTerms& terms,
                                                   const ClusterState& state)
{
    const auto* partition = request->deadline && !request->timeLimit ? state.firstPartitionOf(terms) : nullptr;
    const bool takesDefaultTime = partition != nullptr && partition->defaultTime;
    if (request->hetComponent == component && !takesDefaultTime)
        return request;
    auto completed = std::make_shared<JobRequest>(*request);
    completed->hetComponent = component;
    if (takesDefaultTime)
        completed->timeLimit = terms.timeLimit;
    return completed;
}

/// Checks one job, or one component of a heterogeneous job whose first id is `firstId`.
Result<JobSubmitted> admitRequest(const std::shared_ptr<const JobRequest>& givenRequest, JobId firstId,
                                  std::optional<HetComponent> component, const Admission& admission)
{
    const auto& state = admission.state;
    const auto& config = admission.config;
    const auto& request = *givenRequest;
    const int offset = hetOffsetOf(component).value_or(0);
    if (request.user != admission.actor.name)
        TRY(admission.requireAdministrator("submit a job as someone else"));
    JobSubmitted fact{.id = firstId + static_cast<JobId>(offset)};
    if (state.jobs.find(fact.id) != nullptr)
        return failBecause("Duplicate job id", "{}", fact.id);
    fact.array = TRY(parseJobArray(request, config));
    const int count = component ? component->count : std::max(1, static_cast<int>(fact.array.indexes.size()));
    const bool usesSlurmPolicy = config.scheduler.policy == Policy::Slurm;
    if (usesSlurmPolicy && count > config.maxJobCount - state.jobs.size())
        return failBecause("Resource temporarily unavailable", "the cluster holds MaxJobCount={} jobs",
                           config.maxJobCount);

    fact.terms = TRY(termsFor(request, admission.tables));
    const bool gresTotalOverflows = std::ranges::count(fact.terms.size.gres.items, countCeiling, &Count::amount) > 0;
    if (gresTotalOverflows)
        return failBecause("Invalid generic resource (gres) specification", "the job's total is 2048P or more");
    TRY(checkPrivileges(request, fact.terms, admission));
    fact.request = completedRequest(givenRequest, component, fact.terms, state);
    TRY(checkDeadline(*fact.request, state.now));
    if (config.accounting.enforceLimits)
        TRY(admission.tables.limits().checkSubmission(request, fact.terms, count));
    fact.dependencies = TRY(admitDependencies(request.dependency, /*dependent=*/nullptr, state));

    fact.hold = usesSlurmPolicy && config.scheduler.holdsNewJobs ? Hold::Admin : request.hold ? Hold::User : Hold::None;
    if (usesMultifactor(config)) {
        Job job{.request = fact.request, .terms = std::move(fact.terms), .submitted = state.now};
        applyQosHolds(job, admission.tables);
        job.terms.priority = admission.tables.priorities().priorityOf(job);
        fact.terms = std::move(job.terms);
    } else {
        fact.terms.priority = basicPriority(state.submissionCount + offset, request.nice);
    }
    // As in Slurm, anyone may hold a job with --priority=0, and another value from an ordinary user is dropped.
    if (request.priority == 0U && fact.hold == Hold::None)
        fact.hold = Hold::User;
    if (request.priority > 0U && admission.requireAdministrator("set a priority")) {
        fact.terms.priority = request.priority.value_or(0);
        fact.terms.priorityIsFixed = true;
    }
    return fact;
}

Result<> checkHetJobIsPossible(std::span<const std::shared_ptr<const JobRequest>> requests, const ClusterConfig& config)
{
    if (config.execution.isReal || config.torus)
        return failBecause("Requested operation not supported on this system", "heterogeneous jobs don't run on {}",
                           config.torus ? "a BlueGene" : "a Local cluster");
    if (std::ssize(requests) > maxHetComponents)
        return fail("a heterogeneous job may have at most {} components", maxHetComponents);
    for (const auto& request : requests) {
        if (!request->array.empty())
            return failBecause("Invalid job array specification", "a heterogeneous job can't be an array");
        if (request->user != requests.front()->user)
            return failBecause("Invalid user id", "all components of a heterogeneous job belong to one user");
    }
    return {};
}

/// As in Slurm, the limits of each component are checked against the size of all together.
Result<> checkLimitsOfWhole(std::span<const JobSubmitted> components, const Admission& admission)
{
    JobSize total;
    for (const auto& component : components) {
        const auto& size = component.terms.size;
        total.nodes += size.nodes;
        total.computeNodes += size.computeNodes;
        total.cpus += size.cpus;
        total.memoryMb += size.memoryMb;
        total.gres += size.gres;
    }
    for (const auto& component : components) {
        auto terms = component.terms;
        terms.size = total;
        for (auto& option : terms.candidatePartitions)
            option.size = total;
        TRY(admission.tables.limits().checkSubmission(*component.request, terms, static_cast<int>(components.size())));
    }
    return {};
}

/// A component that depended on another could never start, and neither could the other.
Result<> checkNoComponentIsAwaited(const Job& job, const Dependencies& dependencies, const ClusterState& state)
{
    for (const auto& dependency : dependencies.list) {
        const auto* target = state.jobs.find(dependency.job.id);
        if (target != nullptr && job.isHetComponent() && target->hetLeaderId() == job.hetLeaderId())
            return failBecause("Job dependency problem", "job {} starts together with {}", job.label(),
                               target->label());
    }
    return {};
}

} // namespace

Result<> admitCommand(const SubmitJob& command, Admission& admission)
{
    const JobId id = command.id.value_or(std::max(admission.state.lastJobId + 1, admission.config.firstJobId));
    if (command.laterComponents.empty()) {
        admission.facts.emplace_back(TRY(admitRequest(command.request, id, std::nullopt, admission)));
        return {};
    }

    auto requests = command.laterComponents;
    requests.insert(requests.begin(), command.request);
    TRY(checkHetJobIsPossible(requests, admission.config));
    std::vector<JobSubmitted> components;
    for (const auto& request : requests) {
        const HetComponent component{static_cast<int>(components.size()), static_cast<int>(requests.size())};
        components.push_back(TRY(admitRequest(request, id, component, admission)));
    }
    TRY(checkLimitsOfWhole(components, admission));
    std::ranges::move(components, std::back_inserter(admission.facts));
    return {};
}

Result<> admitCommand(const UpdateJob& command, Admission& admission)
{
    const auto& job = *TRY(admission.jobsToChange({command.id})).front();
    const auto request = std::make_shared<const JobRequest>(updatedRequest(job, command));
    if (request->timeLimit > job.terms.timeLimit || command.priority > job.terms.priority
        || request->nice < job.request->nice)
        TRY(admission.requireAdministrator("raise a time limit or a priority"));

    if (command.deadline && job.isPending())
        TRY(checkDeadline(*request, admission.state.now));
    auto& facts = admission.facts;
    auto terms = TRY(changedTerms(job, request, command, admission));
    facts.emplace_back(JobChanged{job.id, request, std::move(terms)});
    if (command.dependency) {
        auto dependencies = TRY(admitDependencies(*command.dependency, &job, admission.state));
        TRY(checkNoComponentIsAwaited(job, dependencies, admission.state));
        facts.emplace_back(DependenciesChanged{job.id, std::move(dependencies)});
    }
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
