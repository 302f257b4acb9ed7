// SPDX-License-Identifier: GPL-3.0-only
#include "history/queries/job_export.h"

#include "cluster/run_usage.h"
#include "cluster/tracked_resources.h"
#include "slurmtext/time_text.h"

#include <map>

namespace toroid {
namespace {

std::string timeWithZone(std::optional<Time> time)
{
    return time ? formatTimeAs(*time, "%Y-%m-%dT%H:%M:%S%z") : "";
}

std::string csvUsageFields(const JobRecord& run)
{
    const auto gpus = gpusOf(run);
    const auto memory = run.details.tres[tres::memory];
    const auto cpuTime = cpuMillisecondsOf(run);
    const auto peak = peakMemoryMbOf(run);
    return fmt::format(
        "{},{},{},{},{}", gpuCountIn(gpus), csvField(formatGpuTypes(gpus)), memory > 0 ? std::to_string(memory) : "",
        cpuTime ? fmt::format("{:.3f}", static_cast<double>(*cpuTime) / 1000) : "", peak ? std::to_string(*peak) : "");
}

std::string csvRow(const JobRecord& run)
{
    return fmt::format("{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{}\n", run.label(), csvField(run.name),
                       csvField(run.user), csvField(run.account), csvField(run.partition), csvField(run.details.qos),
                       nameOf(run.state), run.exitCode, timeWithZone(run.submitted), timeWithZone(run.started),
                       timeWithZone(run.ended), run.elapsed({}).count(),
                       run.timeLimit < unlimited ? std::to_string(run.timeLimit.count()) : "", run.computeNodes,
                       run.cpus, csvField(run.nodeList), csvField(run.comment), csvUsageFields(run));
}

/// Writes the Standard Workload Format, which numbers users, groups and partitions in order of appearance. Accounts
/// stand in for groups, and -1 means unknown.
class SwfWriter {
public:
    explicit SwfWriter(const ClusterConfig& config)
        : m_config(config)
    {
    }

    std::string row(const JobRecord& run)
    {
        const bool isFirstRow = m_rowCount++ == 0;
        const auto header = isFirstRow ? headerFrom(m_firstSubmitTime = run.submitted) : "";
        constexpr int swfFailed = 0;
        constexpr int swfCompleted = 1;
        constexpr int swfCancelled = 5;
        const int status = run.state == JobState::Completed   ? swfCompleted
                           : run.state == JobState::Cancelled ? swfCancelled
                                                              : swfFailed;
        const auto size = m_config.select.sharesNodes() ? run.cpus : run.computeNodes;
        return fmt::format("{}{} {} {} {} {} -1 -1 {} {} -1 {} {} {} -1 -1 {} -1 -1\n", header, m_rowCount,
                           (run.submitted - m_firstSubmitTime).count(), run.waited({}).count(),
                           run.started ? run.elapsed({}).count() : -1, run.started ? size : -1, size,
                           run.timeLimit < unlimited ? run.timeLimit.count() : -1, status,
                           assignNumber(m_users, run.user), assignNumber(m_accounts, run.account),
                           assignNumber(m_partitions, run.partition));
    }

private:
    using Numbers = std::map<std::string, int>;

    static int assignNumber(Numbers& numbers, const std::string& name)
    {
        return name.empty() ? -1 : numbers.emplace(name, numbers.size() + 1).first->second;
    }

    [[nodiscard]] std::string headerFrom(Time start) const
    {
        return fmt::format("; Version: 2.2\n; UnixStartTime: {}\n; MaxNodes: {}\n; MaxProcs: {}\n", unixSeconds(start),
                           m_config.computeNodeCount(), m_config.unitCount());
    }

    const ClusterConfig& m_config;
    Time m_firstSubmitTime;
    std::int64_t m_rowCount = 0;
    Numbers m_users;
    Numbers m_accounts;
    Numbers m_partitions;
};

} // namespace

Result<std::string> exportRuns(Database& database, JobSearch search, ExportFormat format, const ClusterConfig& config)
{
    search.order = JobSearch::Order::Submitted;
    search.descending = false;
    std::string text =
        format == ExportFormat::Csv
            ? "job,name,user,account,partition,qos,state,exit_code,submit_time,start_time,"
              "end_time,elapsed_s,limit_s,nodes,cpus,node_list,comment,gpus,gpu_types,memory_mb,cpu_time_s,"
              "peak_memory_mb\n"
            : "";
    SwfWriter swf(config);
    TRY(forEachRun(database, search, [&](const JobRecord& run) -> Result<> {
        text += format == ExportFormat::Csv ? csvRow(run) : swf.row(run);
        return {};
    }));
    return text;
}

std::string csvField(std::string_view text)
{
    // A formula that already follows apostrophes gets one more, so that an import can always remove exactly one.
    const auto first = text.find_first_not_of('\'');
    const bool looksLikeFormula = first != std::string_view::npos && text.find_first_of("=+-@\t\r", first) == first;
    std::string field = looksLikeFormula ? "'" : "";
    for (const char c : text)
        field.append(c == '"' ? 2 : 1, c);
    return text.find_first_of(",;\"\r\n") != std::string_view::npos ? '"' + field + '"' : field;
}

} // namespace toroid
