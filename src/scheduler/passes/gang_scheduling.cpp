// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/passes/gang_scheduling.h"

#include <map>
#include <set>

namespace toroid {
namespace {

/// Returns the nodes on which more CPUs are allocated than there are, counting the jobs that wait for a slice.
Bitset overfullNodes(const ClusterState& state)
{
    Bitset nodes;
    for (const auto& share : state.index.busy.shares) {
        if (share.oversubscribedCpus > 0
            && share.cpus + share.oversubscribedCpus > state.config->nodes[share.node].cpus)
            nodes.insert(share.node);
    }
    return nodes;
}

/// Returns the jobs on these nodes that take turns, whether it is their turn or not.
std::vector<const Job*> jobsTakingTurnsOn(const Bitset& nodes, const ClusterState& state)
{
    std::vector<const Job*> jobs;
    if (nodes.empty())
        return jobs;
    for (const auto* ids : {&state.index.running, &state.index.suspended}) {
        for (const JobId id : *ids) {
            const auto& job = state.job(id);
            if ((job.isRunning() || job.waitsForTimeSlice) && job.allocation.resources.nodes.intersects(nodes)
                && takesTurns(job, *state.config))
                jobs.push_back(&job);
        }
    }
    return jobs;
}

enum class Turn : std::uint8_t { Current, Next };

/// Gives CPUs to one job after another, and returns those that are left without. In the current turn the running jobs
/// come first, so a new job waits. In the next, those that have waited longest come first, and last those that have run
/// longest without a break.
std::set<JobId> jobsLeftWaiting(std::vector<const Job*> jobs, Turn turn, const ClusterState& state)
{
    std::ranges::sort(jobs, {}, [&](const Job* job) {
        const auto runningSince = job->lastResumed.value_or(job->started.value_or(state.now));
        const auto rank = job->suspendedSince  ? unixSeconds(*job->suspendedSince)
                          : turn == Turn::Next ? -unixSeconds(runningSince)
                                               : unixSeconds(runningSince);
        return std::tuple(job->isRunning() == (turn == Turn::Next), rank, job->startNumber);
    });
    std::map<std::pair<std::string_view, int>, int> cpusGiven;
    std::set<JobId> waiting;
    for (const auto* job : jobs) {
        const auto& shares = job->allocation.resources.shares;
        const auto hasCpus = [&](const NodeShare& share) {
            const auto* used = state.index.busy.shareOf(share.node);
            const int given = cpusGiven[{job->terms.partition, share.node}];
            const int sharedCpus = state.config->nodes[share.node].cpus - (used != nullptr ? used->cpus : 0);
            return given == 0 || given + share.oversubscribedCpus <= sharedCpus;
        };
        if (!std::ranges::all_of(shares, hasCpus)) {
            waiting.insert(job->id);
            continue;
        }
        for (const auto& share : shares)
            cpusGiven[{job->terms.partition, share.node}] += share.oversubscribedCpus;
    }
    return waiting;
}

bool allowsSharedCpus(const Partition& partition)
{
    return partition.overSubscribe.mode >= OverSubscribe::Mode::Yes && partition.overSubscribe.jobs > 1;
}

} // namespace

bool takesTurns(const Job& job, const ClusterConfig& config)
{
    const auto& shares = job.allocation.resources.shares;
    return config.scheduler.gangScheduling && !shares.empty() && shares.front().oversubscribedCpus > 0
           && !job.isHetComponent() && !job.isConfiguring();
}

std::vector<JobId> jobsTakingTurnsWith(const Job& job, const ClusterState& state)
{
    std::vector<JobId> ids;
    for (const auto* other : jobsTakingTurnsOn(job.allocation.resources.nodes, state)) {
        if (other != &job && other->terms.partition == job.terms.partition)
            ids.push_back(other->id);
    }
    std::ranges::sort(ids);
    return ids;
}

Resources withoutCpusSharedInTurns(Resources busy, const Job& job, const ClusterState& state)
{
    for (const JobId id : jobsTakingTurnsWith(job, state)) {
        for (const auto& share : state.job(id).allocation.resources.shares) {
            if (const auto used = std::ranges::lower_bound(busy.shares, share.node, {}, &NodeShare::node);
                used != busy.shares.end())
                used->oversubscribedCpus -= share.oversubscribedCpus;
        }
    }
    return busy;
}

void updateTimeSlices(const ClusterState& state, Facts& facts)
{
    const auto& config = state.config->scheduler;
    const auto timer = state.timers.timeSlice;
    if (!timer && state.index.suspended.empty()
        && !(config.gangScheduling && std::ranges::any_of(state.partitions, allowsSharedCpus)))
        return;

    const auto jobs =
        config.gangScheduling ? jobsTakingTurnsOn(overfullNodes(state), state) : std::vector<const Job*>();
    const bool sliceIsOver = timer && *timer <= state.now;
    const auto waiting = jobsLeftWaiting(jobs, sliceIsOver ? Turn::Next : Turn::Current, state);
    for (const auto* job : jobs) {
        if (job->isRunning() && waiting.contains(job->id))
            facts.emplace_back(JobSuspended{.id = job->id, .waitsForTimeSlice = true});
    }
    for (const JobId id : state.index.suspended) {
        if (state.job(id).waitsForTimeSlice && !waiting.contains(id))
            facts.emplace_back(JobResumed{id});
    }

    auto timers = state.timers;
    const bool nextTurnDiffers =
        !waiting.empty() && (!facts.empty() || jobsLeftWaiting(jobs, Turn::Next, state) != waiting);
    timers.timeSlice = nextTurnDiffers
                           ? std::optional(roundedUp(state.now + Seconds(1), config.timeSlice, state.origin))
                           : std::nullopt;
    if (timers != state.timers)
        facts.emplace_back(timers);
}

} // namespace toroid
