// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/priority/preemption.h"

#include "cluster/suspended_memory.h"
#include "scheduler/plan/demand.h"

#include <ranges>
#include <utility>

namespace toroid {
namespace {

/// Slurm holds a requeued job back until the credential of its last run has expired.
constexpr Seconds requeuePause{120};

int preemptionRankOf(const Job& job, const ClusterState& state)
{
    if (state.config->preemptType == PreemptType::Qos) {
        const auto* qos = state.config->accounting.findQos(job.terms.qos);
        return qos != nullptr ? qos->priority : 0;
    }
    const auto* partition = state.findPartition(job.terms.partition);
    return partition != nullptr ? partition->priorityTier : 0;
}

/// Sorts the jobs that are preempted first to the front.
auto victimOrderOf(const Job& job, const ClusterState& state)
{
    const bool byAgeAlone = state.config->preemption.youngestFirst;
    // A job in its GraceTime is lost anyway. Within one rank, the smallest job and then the one that started last lose
    // the least work.
    return std::tuple(state.gracePeriodOf(job.id) == nullptr, byAgeAlone ? 0 : preemptionRankOf(job, state),
                      byAgeAlone ? 0 : job.size().nodes, -job.startNumber);
}

PreemptMode preemptModeByQos(const Job& victim, const JobTerms& terms, const ClusterConfig& config)
{
    const auto* preemptor = config.accounting.findQos(terms.qos);
    const auto* preempted = config.accounting.findQos(victim.terms.qos);
    if (preemptor == nullptr || preempted == nullptr)
        return PreemptMode::Off;
    // Mutual preemption is ignored, because the two jobs would preempt each other for ever.
    const bool preempts = preemptor == preempted ? (preemptor->preemptsWithin || config.preemption.preemptsWithinQos)
                                                       && terms.priority > victim.terms.priority
                                                 : contains(preemptor->preempts, preempted->name)
                                                       && !contains(preempted->preempts, preemptor->name);
    return preempts ? preempted->preemptMode.value_or(config.preemptMode) : PreemptMode::Off;
}

Seconds graceTimeOf(const Job& job, const ClusterState& state)
{
    if (state.config->preemptType == PreemptType::Qos) {
        const auto* qos = state.config->accounting.findQos(job.terms.qos);
        return qos != nullptr ? qos->graceTime : Seconds();
    }
    const auto* partition = state.findPartition(job.terms.partition);
    return partition != nullptr ? partition->graceTime : Seconds();
}

} // namespace

bool mayPreempt(const Partition& partition, const std::string& qos, const ClusterState& state)
{
    if (state.config->preemptType == PreemptType::Qos) {
        const auto* preemptor = state.config->accounting.findQos(qos);
        return preemptor != nullptr
               && (!preemptor->preempts.empty() || preemptor->preemptsWithin
                   || state.config->preemption.preemptsWithinQos);
    }
    return state.config->preemptType == PreemptType::Partition
           && std::ranges::any_of(state.partitions,
                                  [&](const Partition& other) { return other.priorityTier < partition.priorityTier; });
}

PreemptMode preemptModeOver(const Job& victim, const Partition& partition, const JobTerms& terms,
                            const ClusterState& state)
{
    const auto& config = *state.config;
    const auto& rules = config.preemption;
    if ((rules.needsHigherPriority && terms.priority <= victim.terms.priority)
        || (rules.minExemptPriority && std::cmp_greater_equal(victim.terms.priority, *rules.minExemptPriority)))
        return PreemptMode::Off;
    if (config.preemptType == PreemptType::Qos)
        return preemptModeByQos(victim, terms, config);
    const auto* preempted = state.findPartition(victim.terms.partition);
    return config.preemptType == PreemptType::Partition && preempted != nullptr
                   && preempted->priorityTier < partition.priorityTier
               ? preempted->preemptMode.value_or(config.preemptMode)
               : PreemptMode::Off;
}

bool isSuspendedBy(PreemptMode mode, const Job& victim)
{
    return mode == PreemptMode::Suspend && victim.allocation.block.empty() && !victim.isConfiguring();
}

bool keepsNodesFrom(const Job& suspended, const JobRequest& request, const Partition& partition, const JobTerms& terms,
                    const ClusterState& state)
{
    return (suspended.resumesAutomatically && preemptModeOver(suspended, partition, terms, state) == PreemptMode::Off)
           || keepsGresOfWholeNodesFrom(request, suspended);
}

std::optional<Time> preemptTimeOf(const Job& job, const ClusterState& state)
{
    if (const auto* grace = state.gracePeriodOf(job.id))
        return grace->span.from;
    return job.state == JobState::Preempted ? job.ended : std::nullopt;
}

std::optional<Time> expectedEndOf(const Job& job, const ClusterState& state)
{
    const auto* grace = state.gracePeriodOf(job.id);
    return grace != nullptr ? std::min(job.deadline(), grace->span.until) : job.expectedEnd();
}

Time preemptibleFrom(const Job& job, const ClusterState& state)
{
    const auto& accounting = state.config->accounting;
    const auto* partition = state.findPartition(job.terms.partition);
    const auto* first = partition != nullptr ? accounting.findQos(partition->qos) : nullptr;
    const auto* second = accounting.findQos(job.terms.qos);
    if (second != nullptr && second->flags.overPartitionQos)
        std::swap(first, second);
    const auto started = job.started.value_or(state.now);
    for (const auto* qos : {first, second}) {
        if (qos != nullptr && qos->preemptExemptTime)
            return started + *qos->preemptExemptTime;
    }
    return started + state.config->preemption.exemptTime;
}

bool preemptsForLicences(const ClusterConfig& config)
{
    return config.preemption.reclaimsLicences || config.slurmVersion < SlurmVersion{23, 2};
}

std::optional<Preemption>
findPreemption(const std::function<std::optional<Allocation>(const Resources& busy)>& tryPlacement,
               const std::function<Resources(const Job& victim)>& keptBy, std::vector<const Job*> candidates,
               Resources busy, const ClusterState& state)
{
    const auto tryToPlace = [&] { return tryPlacement(busy); };
    std::ranges::sort(candidates, {}, [&](const Job* job) { return victimOrderOf(*job, state); });

    std::optional<Allocation> allocation;
    std::size_t removedCount = 0;
    while (!allocation && removedCount < candidates.size()) {
        busy -= candidates[removedCount]->allocation.resources;
        busy += keptBy(*candidates[removedCount++]);
        allocation = tryToPlace();
    }
    if (!allocation)
        return std::nullopt;

    Preemption preemption{*allocation, {}};
    candidates.resize(removedCount);
    for (const auto* job : std::views::reverse(candidates)) {
        busy -= keptBy(*job);
        busy += job->allocation.resources;
        if (auto placementSparingJob = tryToPlace()) {
            preemption.allocation = std::move(*placementSparingJob);
        } else {
            busy -= job->allocation.resources;
            busy += keptBy(*job);
            preemption.victims.push_back(job);
        }
    }
    return preemption;
}

void addRequeue(Facts& facts, const Job& job, JobState cause, Time now)
{
    facts.emplace_back(JobEnded{job.id, cause});
    facts.emplace_back(JobRequeued{job.id, now + requeuePause});
}

void addFailure(Facts& facts, const Job& job, JobState end, Time now)
{
    if (job.request->requeue && job.request->kind == JobKind::Batch)
        addRequeue(facts, job, JobState::NodeFail, now);
    else
        facts.emplace_back(JobEnded{job.id, end, end == JobState::Failed ? 1 : 0});
}

void addPreemption(Facts& facts, const Job& victim, PreemptMode mode, Time now)
{
    if (isSuspendedBy(mode, victim))
        facts.emplace_back(JobSuspended{victim.id, true});
    else if ((mode == PreemptMode::Requeue || mode == PreemptMode::Suspend) && victim.request->requeue
             && victim.request->kind == JobKind::Batch)
        addRequeue(facts, victim, JobState::Preempted, now);
    else
        facts.emplace_back(JobEnded{victim.id, JobState::Preempted});
}

bool beginGraceTime(Facts& facts, const Job& victim, PreemptMode mode, const ClusterState& state)
{
    if (state.gracePeriodOf(victim.id) != nullptr)
        return true;
    const auto graceTime = mode == PreemptMode::Suspend ? Seconds() : graceTimeOf(victim, state);
    if (graceTime > Seconds())
        facts.emplace_back(GraceTimeBegan{victim.id, state.now + graceTime, mode});
    return graceTime > Seconds();
}

void endGraceTimes(const ClusterState& state, Facts& facts)
{
    for (const auto& grace : state.gracePeriods) {
        if (grace.span.until <= state.now)
            addPreemption(facts, state.job(grace.job), grace.mode, state.now);
    }
}

} // namespace toroid
