// SPDX-License-Identifier: GPL-3.0-only
#include "backends/report_command.h"

#include "backends/history_commands.h"
#include "backends/impact_report.h"
#include "cluster/tracked_resources.h"
#include "history/file/replay.h"
#include "history/queries/usage_report.h"

#include <nlohmann/json.hpp>

namespace toroid {
namespace {

using UsageJson = nlohmann::ordered_json;

constexpr auto usageReportOptions = std::to_array<OptionSpec>({
    {"by", 0, "WHAT", "have a row for each user (the default), account, partition, qos or gpu-type"},
    {"from", 0, "TIME", "begin here, such as at 2026-09-01 or now-7days, and not where the history does"},
    {"until", 0, "TIME", "end here, and not at the present"},
    {"json", 0, "", "print JSON"},
    {"csv", 0, "", "print CSV"},
});

UsageJson usageJson(const UsageFigures& figures)
{
    const auto orNull = [](std::optional<double> value) { return value ? UsageJson(*value) : UsageJson(); };
    const auto wait = [&](auto seconds) { return figures.started > 0 ? UsageJson(seconds) : UsageJson(); };
    return {{"jobs", figures.jobs},
            {"cpu_hours", figures.cpuHours},
            {"gpu_hours", figures.gpuHours},
            {"memory_gb_hours", figures.memoryGbHours},
            {"mean_wait_s", wait(figures.meanWaitSeconds)},
            {"median_wait_s", wait(figures.medianWait.count())},
            {"p95_wait_s", wait(figures.percentile95Wait.count())},
            {"started", figures.started},
            {"ended", figures.ended},
            {"failed", figures.failed},
            {"cpu_efficiency", orNull(figures.cpuEfficiency)},
            {"memory_efficiency", orNull(figures.memoryEfficiency)},
            {"time_efficiency", orNull(figures.timeEfficiency)}};
}

UsageJson usageReportJson(const UsageReport& report)
{
    const auto rowJson = [&](const UsageReport::Row& row) {
        UsageJson object{{"name", row.name}};
        object.update(usageJson(row.figures));
        object["previous"] = report.previousPeriod ? usageJson(row.previous) : UsageJson();
        return object;
    };
    auto rows = UsageJson::array();
    std::ranges::transform(report.rows, std::back_inserter(rows), rowJson);
    auto total = rowJson(report.total);
    total.erase("name");
    auto utilization = UsageJson::object();
    for (const auto& resource : report.resources)
        utilization[resource.name] = report.load.meanBusyFractionOf(resource);
    return {
        {"by", keywordFor(reportGroupings, report.grouping)},
        {"from", unixSeconds(report.period.from)},
        {"until", unixSeconds(report.period.until)},
        {"previous_from", report.previousPeriod ? UsageJson(unixSeconds(report.previousPeriod->from)) : UsageJson()},
        {"rows", rows},
        {"total", total},
        {"utilization", utilization}};
}

std::string wholePercent(std::optional<double> fraction)
{
    return fraction ? fmt::format("{:.0f}%", 100 * *fraction) : "-";
}

void printUsageTable(Invocation& invocation, const UsageReport& report)
{
    std::vector<Words> lines(report.rows.size() + 2);
    const auto addColumn = [&](std::string heading, const auto& cellOf) {
        lines.front().push_back(std::move(heading));
        for (std::size_t index = 0; index < report.rows.size(); ++index)
            lines[index + 1].push_back(cellOf(report.rows[index]));
        lines.back().push_back(cellOf(report.total));
    };
    using Row = UsageReport::Row;
    const auto addHours = [&](const char* heading, double UsageFigures::* hours) {
        addColumn(heading, [&](const Row& row) { return fmt::format("{:.1f}", row.figures.*hours); });
        if (report.previousPeriod)
            addColumn("BEFORE", [&](const Row& row) { return fmt::format("{:.1f}", row.previous.*hours); });
    };
    addColumn(uppered(keywordFor(reportGroupings, report.grouping)), [&](const Row& row) {
        return &row == &report.total ? "(all)" : row.name.empty() ? "(none)" : withoutLineBreaks(row.name);
    });
    addColumn("JOBS", [](const Row& row) { return std::to_string(row.figures.jobs); });
    addHours("CPU_HOURS", &UsageFigures::cpuHours);
    if (report.hasGpus)
        addHours("GPU_HOURS", &UsageFigures::gpuHours);
    addColumn("MEAN_WAIT", [](const Row& row) {
        return row.figures.started > 0 ? formatDuration(Seconds(std::llround(row.figures.meanWaitSeconds))) : "-";
    });
    addColumn("FAILED", [](const Row& row) { return std::to_string(row.figures.failed); });
    addColumn("CPU_EFF", [](const Row& row) { return wholePercent(row.figures.cpuEfficiency); });
    addColumn("MEM_EFF", [](const Row& row) { return wholePercent(row.figures.memoryEfficiency); });
    addColumn("TIME_EFF", [](const Row& row) { return wholePercent(row.figures.timeEfficiency); });

    invocation.printLine(
        fmt::format("From {} to {}{}{}", formatTime(report.period.from), formatTime(report.period.until),
                    report.grouping == ReportGrouping::GpuType ? ", only jobs with GPUs" : "",
                    report.previousPeriod ? "; BEFORE is from " + formatTime(report.previousPeriod->from) : ""));
    printAlignedRows(invocation, lines);
    Words utilization;
    for (const auto& resource : report.resources)
        utilization.push_back(fmt::format("{} {}", resourceInWords(resource.name),
                                          wholePercent(report.load.meanBusyFractionOf(resource))));
    invocation.printLine("In use: " + joined(utilization, ", "));
}

Result<> reportUsage(Invocation& invocation, const Options& options)
{
    TRY(options.refuseOperands());
    if (options.has("json") && options.has("csv"))
        return fail("give --json or --csv, and not both");
    const auto grouping =
        TRY(withErrorContext("--by", parseKeyword(reportGroupings, options.value("by").value_or("user"))));
    auto& history = *TRY(committedHistory(invocation));
    const auto& state = invocation.state();
    const TimeSpan period{TRY(timeOption(invocation, options, "from")).value_or(TRY(recordedSpan(history)).from),
                          TRY(timeOption(invocation, options, "until")).value_or(state.now)};
    if (period.from > std::min(period.until, state.now))
        return fail("the period begins at {}, which is after {}", formatTime(period.from),
                    period.from > period.until && options.has("until")
                        ? "its end"
                        : "the cluster's time, " + formatTime(state.now));
    const auto report = TRY(readUsageReport(history, state, grouping, period));
    if (options.has("json"))
        printJson(invocation, usageReportJson(report));
    else if (options.has("csv"))
        invocation.output += usageReportCsv(report);
    else
        printUsageTable(invocation, report);
    return {};
}

} // namespace

Program reportProgram()
{
    return {"report",           "[OPTION]...",      "Report usage, waits, failures and efficiency in a period",
            usageReportOptions, Operands::Anywhere, reportUsage};
}

} // namespace toroid
