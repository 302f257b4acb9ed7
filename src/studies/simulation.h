// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "studies/workload.h"

#include <functional>
#include <map>

namespace toroid {

struct WeightedConstraint {
    std::string constraint;
    int weight = 1;
};

struct SimulationSetup {
    /// If unset, the machine comes from the trace's header.
    std::shared_ptr<const ClusterConfig> config;
    std::optional<Policy> policy;
    std::optional<TraceUnit> unit;
    /// The new file for the history. If empty, no history is kept.
    std::string path;
    /// Called regularly with the number of the trace's jobs that have ended or were skipped. Returning false cancels
    /// the simulation and leaves no file.
    std::function<bool(int done, int total)> progress;
    /// If not empty, each job gets one of these constraints, drawn by weight with `seed`.
    std::vector<WeightedConstraint> constraints;
    std::uint32_t seed = 1;
};

struct SimulationSummary {
    Policy policy = Policy::Easy;
    int jobs = 0;
    std::map<std::string, int> skippedByReason;
    /// The number of jobs that were enlarged to the size of a block.
    int enlargedJobs = 0;
    /// The number of jobs that were ended by their time limit.
    int endedByTimeLimit = 0;
    int backfilled = 0;
    double meanWaitSeconds = 0;
    Seconds longestWait{};
    double meanBoundedSlowdown = 0;
    double utilization = 0;
    Seconds makespan{};
    /// On a torus: the number of jobs that started in a block, and how many of them needed it booted.
    int blockStarts = 0;
    int blockBoots = 0;
    /// The fraction of the jobs' elapsed time that went to booting and the prolog.
    double startupOverhead = 0;
    /// Whether the nodes have modes. Only then do the next three figures apply.
    bool hasModes = false;
    std::int64_t nodeBoots = 0;
    int jobsWithBoots = 0;
    /// The mean time from submission until all of a job's nodes were up.
    double meanWaitUntilReadySeconds = 0;

    /// Returns the fraction of the starts in a block that needed no boot.
    [[nodiscard]] double bootsAvoided() const
    {
        return blockStarts > 0 ? 1 - static_cast<double>(blockBoots) / blockStarts : 0;
    }

    [[nodiscard]] int skipped() const;
};

/// Schedules a trace again with Toroid's scheduler, until its last job ends.
Result<SimulationSummary> simulate(const Trace& trace, const SimulationSetup& setup);

} // namespace toroid
