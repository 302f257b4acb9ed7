// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/queries/usage_report.h"

namespace toroid {

/// As much of a run as a usage report needs.
struct ReportedRun {
    Time submitted;
    Time started;
    /// For a run that goes on, this is the present.
    Time ended;
    bool hasEnded = true;
    bool hasFailed = false;
    Seconds elapsed{};
    Seconds timeLimit = unlimited;
    double cpus = 0;
    double gpus = 0;
    double memoryMb = 0;
    std::optional<double> cpuSeconds;
    std::optional<double> peakMemoryMb;

    /// Returns the part of the run that this many of its GPUs stand for.
    [[nodiscard]] ReportedRun partWith(std::int64_t gpuCount) const;
};

/// Adds up the runs of one row of a report for one period.
class UsageTotals {
public:
    /// A period excludes its end, unless it is the last and ends at the present.
    void add(const ReportedRun& run, TimeSpan period, bool includesEnd);
    [[nodiscard]] UsageFigures figures() &&;

private:
    struct Efficiency {
        double used = 0;
        double held = 0;

        void add(double usedAmount, double heldAmount);
        [[nodiscard]] std::optional<double> value() const;
    };

    UsageFigures m_figures;
    std::vector<Seconds> m_waits;
    Efficiency m_cpu;
    Efficiency m_memory;
    Efficiency m_time;
};

} // namespace toroid
