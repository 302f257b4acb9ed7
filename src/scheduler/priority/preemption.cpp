// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/priority/preemption.h"

#include "scheduler/plan/demand.h"

#include <ranges>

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

} // namespace

bool mayPreempt(const Partition& partition, const std::string& qos, const ClusterState& state)
{
    if (state.config->preemptType == PreemptType::Qos) {
        const auto* preemptor = state.config->accounting.findQos(qos);
        return preemptor != nullptr && !preemptor->preempts.empty();
    }
    return state.config->preemptType == PreemptType::Partition
           && std::ranges::any_of(state.partitions,
                                  [&](const Partition& other) { return other.priorityTier < partition.priorityTier; });
}

PreemptMode preemptModeOver(const Job& victim, const Partition& partition, const std::string& qos,
                            const ClusterState& state)
{
    const auto& config = *state.config;
    if (config.preemptType == PreemptType::Partition) {
        const auto* preempted = state.findPartition(victim.terms.partition);
        if (preempted != nullptr && preempted->priorityTier < partition.priorityTier)
            return preempted->preemptMode.value_or(config.preemptMode);
    } else if (config.preemptType == PreemptType::Qos) {
        const auto* preemptor = config.accounting.findQos(qos);
        const auto* preempted = config.accounting.findQos(victim.terms.qos);
        // Mutual preemption is ignored, because the two jobs would preempt each other for ever.
        if (preemptor != nullptr && preempted != nullptr && contains(preemptor->preempts, preempted->name)
            && !contains(preempted->preempts, preemptor->name))
            return preempted->preemptMode.value_or(config.preemptMode);
    }
    return PreemptMode::Off;
}

std::optional<Preemption>
findPreemption(const std::function<std::optional<Allocation>(const Resources& busy)>& tryPlacement,
               const std::function<Resources(const Job& victim)>& keptBy, std::vector<const Job*> candidates,
               Resources busy, const ClusterState& state)
{
    const auto tryToPlace = [&] { return tryPlacement(busy); };
    // Within one rank, the smallest job and then the one that started last go first, because they lose the least work.
    std::ranges::sort(candidates, {}, [&](const Job* job) {
        return std::tuple(preemptionRankOf(*job, state), job->size().nodes, -job->startNumber);
    });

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
    // A job can't be suspended in a block or while its nodes boot, so it is requeued instead.
    if (mode == PreemptMode::Suspend && (!victim.allocation.block.empty() || victim.isConfiguring()))
        mode = PreemptMode::Requeue;
    if (mode == PreemptMode::Suspend)
        facts.emplace_back(JobSuspended{victim.id, true});
    else if (mode == PreemptMode::Requeue && victim.request->requeue && victim.request->kind == JobKind::Batch)
        addRequeue(facts, victim, JobState::Preempted, now);
    else
        facts.emplace_back(JobEnded{victim.id, JobState::Preempted});
}

} // namespace toroid
