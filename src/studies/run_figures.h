// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "studies/job_times.h"

namespace toroid {

/// How many disturbed runs give a noise band, unless the user says otherwise.
constexpr int defaultRepeats = 5;

/// The figures by which runs are compared. The same struct holds their variances, and their noise bands.
struct RunFigures {
    using Group = std::pair<Grouping, std::string>;

    double meanWaitSeconds = 0;
    double medianWaitSeconds = 0;
    double percentile95WaitSeconds = 0;
    double meanBoundedSlowdown = 0;
    double utilization = 0;
    double gpuUtilization = 0;
    std::map<Group, double> meanWaitSecondsByGroup;

    /// Measures the waits of those `jobs` that started in the run. `jobs` also decide the groups.
    static RunFigures of(const RunTimes& run, std::span<const JobTimes> jobs);
};

/// Returns how far one run of a setup may differ from one run of another by chance, in 19 cases of 20. Each list has
/// the figures of one setup's disturbed runs. A setup with fewer than two is taken to vary as much as the other.
std::optional<RunFigures> noiseOfDifference(std::span<const RunFigures> first, std::span<const RunFigures> second);

} // namespace toroid
