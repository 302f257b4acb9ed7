// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "scheduler/priority/limit_rules.h"

#include <map>
#include <set>
#include <unordered_map>

namespace toroid {

/// A LimitTotal is what is counted against one limit: a QOS's, an account's or a user's. It is a sum of whole numbers,
/// so it is the same whether it was kept from event to event or added up afresh.
struct LimitTotal {
    std::int64_t amount = 0;

    // These are used by a limit on nodes, where a node that two jobs share counts once.
    std::unordered_map<int, int> jobsOnNode;
    /// How many of those nodes have a free CPU, and LimitCounter's count of changes when that was found.
    mutable std::pair<int, std::int64_t> nodesWithRoom{0, -1};

    // These are used by a limit that changes with time.
    /// One of the rules that have this total.
    const LimitRule* rule = nullptr;
    /// At most what the running jobs use in a second.
    std::int64_t rate = 0;
    /// The running jobs that end if this budget runs out.
    int jobsAtStake = 0;
    /// For each amount, how many waiting jobs can start only up to it.
    std::map<std::int64_t, int> waitingJobs;
    /// The positions of the budget's records in ClusterState::usage, or in ClusterState::qosUsage for a QOS.
    std::set<std::size_t> usageRecords;

    void countNodes(const Bitset& nodes, int sign);
    [[nodiscard]] Bitset nodes() const;
};

/// Returns the latest PriorityCalcPeriod's beginning. As in Slurm, limits see the time that jobs have run up to then.
Time lastUsageUpdate(const ClusterState& state);
/// Returns the first such moment that is after the present, and not before `time`.
Time usageUpdateFrom(Time time, const ClusterState& state);

/// Returns an amount of a TRES times seconds, cut off where sums could overflow.
std::int64_t tresSeconds(std::int64_t amount, double seconds);

/// Returns the time limit that limits count. A job without one counts as a year, as it does in the plan.
Seconds countedTimeLimit(Seconds timeLimit);

/// Returns what a job adds to a total that changes with time. A waiting job is taken to start now.
std::int64_t timedAmountOf(const LimitRule& rule, const Job& job, const JobTerms& terms, std::int64_t tresAmount,
                           Time asOf, const ClusterConfig& config);

/// Returns the records that a budget adds up.
std::set<std::size_t> usageRecordsOf(const LimitScope& scope, const ClusterState& state);
/// Returns what one of those records adds.
std::int64_t recordedAmountOf(const LimitRule& rule, std::size_t record, Time asOf, const ClusterState& state);

/// Returns a time before which the total, which changes with time, can't fall to `amount` unless a job ends or usage is
/// reset. Returns nothing if it never does.
std::optional<Time> earliestFallTo(std::int64_t amount, const LimitTotal& total, const ClusterState& state);

} // namespace toroid
