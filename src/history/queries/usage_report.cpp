// SPDX-License-Identifier: GPL-3.0-only
#include "history/queries/usage_report.h"

#include "base/fraction.h"
#include "cluster/run_usage.h"
#include "cluster/tracked_resources.h"
#include "history/file/checksums.h"
#include "history/file/replay.h"
#include "history/queries/job_export.h"
#include "history/queries/usage_totals.h"
#include "slurmtext/local_calendar.h"

#include <unordered_map>

namespace toroid {
namespace {

constexpr int reportChartBins = 200;
constexpr std::string_view untypedGpu = "gpu";

/// Sorts runs into the rows of a report.
class ReportBuilder {
public:
    ReportBuilder(const UsageReport& report, const ClusterState& state)
        : m_report(report)
        , m_state(state)
    {
    }

    /// By GPU type, `name` is the run's types as formatGpuTypes() gives them.
    void add(const ReportedRun& run, std::string_view name, std::string_view nodeList)
    {
        const bool isByGpuType = m_report.grouping == ReportGrouping::GpuType;
        if (isByGpuType && run.gpus == 0)
            return;
        addTo(m_total, run);
        if (!isByGpuType) {
            addTo(rowOf(name), run);
            return;
        }
        auto untypedCount = static_cast<std::int64_t>(run.gpus);
        for (const auto item : name.empty() ? std::vector<std::string_view>() : split(name, ',')) {
            const auto colon = item.rfind(':');
            const auto count = parseInteger(item.substr(colon + 1)).value_or(0);
            addTo(rowOf(item.substr(0, colon)), run.partWith(count));
            untypedCount -= count;
        }
        if (untypedCount > 0)
            addTo(rowOf(gpuTypeOf(nodeList)), run.partWith(untypedCount));
    }

    void moveInto(UsageReport& report) &&
    {
        const auto finish = [](const std::string& name, Totals& totals) {
            return UsageReport::Row{name, std::move(totals.current).figures(), std::move(totals.previous).figures()};
        };
        report.total = finish("", m_total);
        for (auto& [name, totals] : m_rows) {
            if (auto row = finish(name, totals); row.figures.jobs + row.figures.ended + row.previous.jobs > 0)
                report.rows.push_back(std::move(row));
        }
        const bool gpusComeFirst =
            report.grouping == ReportGrouping::GpuType || mainResourceOf(*m_state.config).name == tres::gpus;
        std::ranges::sort(report.rows, {}, [&](const UsageReport::Row& row) {
            return std::tuple(gpusComeFirst ? -row.figures.gpuHours : 0, -row.figures.cpuHours,
                              std::string_view(row.name));
        });
    }

private:
    struct Totals {
        UsageTotals current;
        UsageTotals previous;
    };

    Totals& rowOf(std::string_view name) { return m_rows[std::string(name)]; }

    void addTo(Totals& totals, const ReportedRun& run) const
    {
        totals.current.add(run, m_report.period, m_report.period.until == m_state.now);
        if (m_report.previousPeriod)
            totals.previous.add(run, *m_report.previousPeriod, /*includesEnd=*/false);
    }

    /// Most sites account for GPUs without their types. The nodes tell the type if they all have just one.
    const std::string& gpuTypeOf(std::string_view nodeList)
    {
        const auto [entry, isNew] = m_gpuTypeOfNodes.try_emplace(std::string(nodeList), untypedGpu);
        if (!isNew)
            return entry->second;
        Counts gpus;
        for (const int node : m_state.config->nodes.parse(nodeList).value_or(Bitset()))
            gpus += m_state.config->nodes[node].gres;
        std::erase_if(gpus.items, [](const Count& gres) { return !isGpu(gres.name); });
        if (gpus.items.size() == 1)
            entry->second = gpus.items.front().name.substr(gpus.items.front().name.find(':') + 1);
        return entry->second;
    }

    const UsageReport& m_report;
    const ClusterState& m_state;
    Totals m_total;
    std::unordered_map<std::string, Totals> m_rows;
    std::unordered_map<std::string, std::string> m_gpuTypeOfNodes;
};

Result<> addFinishedRuns(ReportBuilder& builder, Database& history, const UsageReport& report, Time now,
                         const Progress& progress)
{
    // These are in the order of ReportGrouping.
    constexpr auto nameColumns = std::to_array<std::string_view>(
        {"user, ''", "account, ''", "partition, ''", "qos, ''", "gpu_types, node_list"});
    enum : std::uint8_t {
        Name,
        Nodes,
        Submitted,
        Start,
        End,
        State,
        Elapsed,
        TimeLimit,
        CpuCount,
        Gpus,
        Memory,
        CpuMs,
        Peak
    };
    const auto columns = fmt::format("{}, submit_time, start_time, end_time, state, elapsed, time_limit, cpus, gpus, "
                                     "memory_mb, cpu_ms, peak_memory_mb",
                                     nameColumns.at(static_cast<std::size_t>(report.grouping)));
    auto rows = TRY(tables::jobRuns.select(history, {columns, "end_time BETWEEN ?1 AND ?2 AND start_time <= ?3"}));
    const auto from = report.previousPeriod.value_or(report.period).from;
    rows.with(from, now, report.period.until);
    const auto number = [&](int column) { return static_cast<double>(rows.integer(column)); };
    for (int count = 0; TRY(rows.step()); ++count) {
        const ReportedRun run{.submitted = rows.time(Submitted),
                              .started = rows.time(Start),
                              .ended = rows.time(End),
                              .hasFailed = isFailure(parseJobState(rows.bytes(State)).value_or(JobState::Unknown)),
                              .elapsed = Seconds(rows.integer(Elapsed)),
                              .timeLimit = rows.isNull(TimeLimit) ? unlimited : Seconds(rows.integer(TimeLimit)),
                              .cpus = number(CpuCount),
                              .gpus = number(Gpus),
                              .memoryMb = number(Memory),
                              .cpuSeconds = rows.isNull(CpuMs) ? std::nullopt : std::optional(number(CpuMs) / 1000),
                              .peakMemoryMb = rows.isNull(Peak) ? std::nullopt : std::optional(number(Peak))};
        builder.add(run, rows.bytes(Name), rows.bytes(Nodes));
        if (constexpr int runsPerReport = 20'000; count % runsPerReport == 0)
            TRY(progress.report(fractionOf((run.ended - from).count(), (now - from).count())));
    }
    return {};
}

void addUnfinishedRun(ReportBuilder& builder, const JobRecord& record, ReportGrouping grouping, Time now)
{
    const auto gpus = gpusOf(record);
    const std::array names{record.user, record.account, record.partition, record.details.qos, formatGpuTypes(gpus)};
    builder.add({.submitted = record.submitted,
                 .started = record.started.value_or(now),
                 .ended = now,
                 .hasEnded = false,
                 .elapsed = record.elapsed(now),
                 .cpus = static_cast<double>(record.cpus),
                 .gpus = static_cast<double>(gpuCountIn(gpus)),
                 .memoryMb = static_cast<double>(record.details.tres[tres::memory])},
                names.at(static_cast<std::size_t>(grouping)), record.nodeList);
}

std::string usageCsvFields(const UsageFigures& figures)
{
    const auto efficiency = [](std::optional<double> value) { return value ? fmt::format("{:.4f}", *value) : ""; };
    return fmt::format("{},{:.3f},{:.3f},{:.3f},{},{},{},{},{},{},{}", figures.jobs, figures.cpuHours, figures.gpuHours,
                       figures.memoryGbHours,
                       figures.started > 0 ? fmt::format("{:.0f},{},{}", figures.meanWaitSeconds,
                                                         figures.medianWait.count(), figures.percentile95Wait.count())
                                           : ",,",
                       figures.started, figures.ended, figures.failed, efficiency(figures.cpuEfficiency),
                       efficiency(figures.memoryEfficiency), efficiency(figures.timeEfficiency));
}

} // namespace

TimeSpan periodBefore(TimeSpan period)
{
    auto from = toLocalCalendar(period.from);
    const auto until = toLocalCalendar(period.until);
    const auto timeOfDay = [](const std::tm& time) { return std::tuple(time.tm_hour, time.tm_min, time.tm_sec); };
    if (timeOfDay(from) != timeOfDay(until))
        return {period.from - period.length(), period.from};
    // Going by the calendar keeps a week at whole days when summer time begins or ends.
    if (from.tm_mday == 1 && until.tm_mday == 1)
        from.tm_mon -= 12 * (until.tm_year - from.tm_year) + until.tm_mon - from.tm_mon;
    else
        from.tm_mday -= static_cast<int>(std::chrono::round<std::chrono::days>(period.length()).count());
    return {fromLocalCalendar(from), period.from};
}

Result<UsageReport> readUsageReport(Database& history, const ClusterState& state, ReportGrouping grouping,
                                    TimeSpan period, const Progress& progress)
{
    period.until = std::min(period.until, state.now);
    period.from = std::min(period.from, period.until);
    UsageReport report{state.config->name, grouping, period};
    const auto beginning = TRY(recordedSpan(history)).from;
    if (const auto before = periodBefore(period); before.from >= beginning && before.length() > Seconds())
        report.previousPeriod = before;

    ReportBuilder builder(report, state);
    TRY(addFinishedRuns(builder, history, report, state.now, progress));
    for (const auto* jobs : {&state.index.running, &state.index.suspended}) {
        for (const JobId id : *jobs)
            addUnfinishedRun(builder, recordOf(state.job(id), state), grouping, state.now);
    }
    std::move(builder).moveInto(report);

    report.resources = trackedResourcesOf(*state.config);
    report.hasGpus =
        report.total.figures.gpuHours > 0 || std::ranges::count(report.resources, tres::gpus, &Count::name) > 0;
    report.load = TRY(readLoad(history, {std::max(beginning, period.from), period.until}, reportChartBins));
    return report;
}

std::string usageReportCsv(const UsageReport& report)
{
    const auto headings = listItems("jobs,cpu_hours,gpu_hours,memory_gb_hours,mean_wait_s,median_wait_s,p95_wait_s,"
                                    "started,ended,failed,cpu_efficiency,memory_efficiency,time_efficiency");
    auto text = fmt::format("{},{}", keywordFor(reportGroupings, report.grouping), joined(headings, ","));
    text += report.previousPeriod ? ",previous_" + joined(headings, ",previous_") + '\n' : "\n";
    for (const auto& row : report.rows)
        text += fmt::format("{},{}{}\n", csvField(row.name), usageCsvFields(row.figures),
                            report.previousPeriod ? ',' + usageCsvFields(row.previous) : "");
    return text;
}

} // namespace toroid
