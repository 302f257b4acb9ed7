// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/keywords.h"
#include "base/progress.h"
#include "history/file/load_history.h"

namespace toroid {

enum class ReportGrouping : std::uint8_t { User, Account, Partition, Qos, GpuType };
constexpr auto reportGroupings = std::to_array<Keyword<ReportGrouping>>({
    {ReportGrouping::User, "user"},
    {ReportGrouping::Account, "account"},
    {ReportGrouping::Partition, "partition"},
    {ReportGrouping::Qos, "qos"},
    {ReportGrouping::GpuType, "gpu-type"},
});

/// What some jobs used in one period. A requeued job counts once for each run.
struct UsageFigures {
    /// The jobs that ran at some time in the period, and what they held within it, as sreport counts that.
    std::int64_t jobs = 0;
    double cpuHours = 0;
    double gpuHours = 0;
    double memoryGbHours = 0;
    /// The waits of the jobs that started in the period. They are 0 if none did.
    std::int64_t started = 0;
    double meanWaitSeconds = 0;
    Seconds medianWait{};
    Seconds percentile95Wait{};
    /// The rest covers the jobs that ended in the period after having run. See isFailure().
    std::int64_t ended = 0;
    std::int64_t failed = 0;
    /// What was used of what was held. Longer and larger jobs weigh more, and those that weren't measured don't count.
    std::optional<double> cpuEfficiency;
    std::optional<double> memoryEfficiency;
    std::optional<double> timeEfficiency;
};

struct UsageReport {
    struct Row {
        /// Empty for jobs without an account or a QOS.
        std::string name;
        UsageFigures figures;
        UsageFigures previous;
    };

    std::string cluster;
    ReportGrouping grouping = ReportGrouping::User;
    TimeSpan period;
    /// The period before. It is left out unless the history covers all of it, since a part would compare badly.
    std::optional<TimeSpan> previousPeriod;
    /// The largest user of the cluster's main resource comes first. By GPU type, only jobs with GPUs count.
    std::vector<Row> rows;
    Row total;
    /// As trackedResourcesOf() gives them for the end of the period.
    std::vector<Count> resources;
    bool hasGpus = false;
    /// This covers the part of the period that the history has.
    LoadSeries load;
};

/// Returns the period of the same length that ends where this one begins. Whole calendar months give as many months.
TimeSpan periodBefore(TimeSpan period);

/// `state` supplies the jobs that haven't ended. Nothing after its time counts.
Result<UsageReport> readUsageReport(Database& history, const ClusterState& state, ReportGrouping grouping,
                                    TimeSpan period, const Progress& progress = {});

/// Has no line for the total, so that a spreadsheet can sort and add up the rest.
std::string usageReportCsv(const UsageReport& report);

} // namespace toroid
