// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/workload.h"

#include <functional>
#include <map>

namespace toroid {

struct SimulationSetup {
    /// Without one, the machine comes from the trace's header.
    std::shared_ptr<const ClusterConfig> config;
    std::optional<Policy> policy;
    std::optional<TraceUnit> unit;
    /// The new file that the history goes to. If empty, none is kept.
    std::string path;
    /// Told now and then how many rows are done. Returning false cancels, and leaves no file.
    std::function<bool(int done, int total)> progress;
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

    [[nodiscard]] int skipped() const;
};

/// Schedules a trace anew, to its last job's end.
Result<SimulationSummary> simulate(const Trace& trace, const SimulationSetup& setup);

} // namespace toroid
