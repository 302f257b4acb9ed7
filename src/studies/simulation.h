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
    /// Without one, the machine comes from the trace's header.
    std::shared_ptr<const ClusterConfig> config;
    std::optional<Policy> policy;
    std::optional<TraceUnit> unit;
    /// The new file that the history goes to. If empty, none is kept.
    std::string path;
    /// Told now and then how many rows are done. Returning false cancels, and leaves no file.
    std::function<bool(int done, int total)> progress;
    /// If there are any, each job asks for one of them, drawn by weight from `seed`.
    std::vector<WeightedConstraint> constraints;
    std::uint32_t seed = 1;
};

struct SimulationSummary {
    Policy policy = Policy::Easy;
    int jobs = 0;
    std::map<std::string, int> skippedByReason;
    int raised = 0;
    int cutAtLimit = 0;
    int backfilled = 0;
    double meanWaitSeconds = 0;
    Seconds longestWait{};
    double meanBoundedSlowdown = 0;
    double utilization = 0;
    Seconds makespan{};
    /// On a torus: the jobs that started in a block, and those of them that had it booted for them.
    int blockStarts = 0;
    int blockBoots = 0;
    /// The share of jobs' time, from start to end, that went to booting and the prolog.
    double startupOverhead = 0;
    /// Where nodes have modes: how often one was booted for a job, and for how many jobs.
    bool hasModes = false;
    std::int64_t nodeBoots = 0;
    int jobsWithBoots = 0;
    /// From submission until all nodes were up.
    double meanWaitUntilReadySeconds = 0;

    [[nodiscard]] double bootsAvoided() const
    {
        return blockStarts > 0 ? 1 - static_cast<double>(blockBoots) / blockStarts : 0;
    }

    [[nodiscard]] int skipped() const;
};

/// Schedules a trace anew, to its last job's end.
Result<SimulationSummary> simulate(const Trace& trace, const SimulationSetup& setup);

} // namespace toroid
