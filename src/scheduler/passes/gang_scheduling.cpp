// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/passes/gang_scheduling.h"

#include "scheduler/plan/planned_length.h"

#include <cmath>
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

/// A job that takes turns on one node.
struct TurnTaker {
    Seconds timeLeft;
    JobId id = 0;
    int cpus = 0;
};

/// Returns how many of the jobs run in a slice, on average over the slices that begin with each of them.
double jobsRunningAtOnce(std::span<const TurnTaker> takers, int sharedCpus)
{
    int running = 0;
    for (std::size_t first = 0; first < takers.size(); ++first) {
        int given = 0;
        for (std::size_t offset = 0; offset < takers.size() && (offset == 0 || given < sharedCpus); ++offset) {
            if (const int cpus = takers[(first + offset) % takers.size()].cpus;
                given == 0 || given + cpus <= sharedCpus) {
                given += cpus;
                ++running;
            }
        }
    }
    return running / static_cast<double>(takers.size());
}

/// Takes a node's jobs to advance at one speed, which rises whenever one ends. A job misses as much time as on the node
/// where it misses most.
void addMissedTimes(std::vector<TurnTaker>& takers, int sharedCpus, std::map<JobId, Seconds>& missedTimes)
{
    // Larger groups are judged by a sample, because the cost grows with the square of their size.
    constexpr std::size_t sampleSize = 32;
    std::ranges::stable_sort(takers, {}, &TurnTaker::timeLeft);
    double missed = 0;
    Seconds done{};
    for (std::span<const TurnTaker> left = takers; !left.empty(); left = left.subspan(1)) {
        const auto sample = left.first(std::min(left.size(), sampleSize));
        const double sampledPart = static_cast<double>(sample.size()) / static_cast<double>(left.size());
        const double slowdown =
            static_cast<double>(sample.size()) / jobsRunningAtOnce(sample, static_cast<int>(sharedCpus * sampledPart));
        missed += static_cast<double>((left.front().timeLeft - done).count()) * (slowdown - 1);
        done = left.front().timeLeft;
        auto& time = missedTimes[left.front().id];
        time = std::max(time, Seconds(std::llround(missed)));
    }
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

bool anyJobWaitsForTimeSlice(const ClusterState& state)
{
    return std::ranges::any_of(state.index.suspended, [&](JobId id) { return state.job(id).waitsForTimeSlice; });
}

EndsWithTurns::EndsWithTurns(const ClusterState& state)
    : m_now(state.now)
{
    if (!anyJobWaitsForTimeSlice(state))
        return;
    const auto nodes = overfullNodes(state);
    std::map<std::pair<std::string_view, int>, std::vector<TurnTaker>> takersByPlace;
    for (const auto* job : jobsTakingTurnsOn(nodes, state)) {
        const auto timeLeft = std::max(Seconds(), plannedEndOf(*job) - job->suspendedSince.value_or(state.now));
        for (const auto& share : job->allocation.resources.shares) {
            if (nodes.contains(share.node))
                takersByPlace[{job->terms.partition, share.node}].push_back(
                    {timeLeft, job->id, share.oversubscribedCpus});
        }
    }
    for (auto& [place, takers] : takersByPlace) {
        const int node = place.second;
        const auto* used = state.index.busy.shareOf(node);
        addMissedTimes(takers, state.config->nodes[node].cpus - (used != nullptr ? used->cpus : 0), m_missedTimes);
    }
}

Time EndsWithTurns::of(const Job& job, Time end) const
{
    const auto missed = m_missedTimes.find(job.id);
    return end + (m_now - job.suspendedSince.value_or(m_now))
           + (missed != m_missedTimes.end() ? missed->second : Seconds());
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
