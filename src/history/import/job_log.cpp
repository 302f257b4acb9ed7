// SPDX-License-Identifier: GPL-3.0-only
#include "history/import/job_log.h"

namespace toroid {
namespace {

/// In SWF, status 0 is a failed job, 4 is the last part of a failed job, and 5 is a cancelled job.
JobState jobStateFromSwf(const TraceJob& job)
{
    return job.status == 0 || job.status == 4 ? JobState::Failed
           : job.status == 5                  ? JobState::Cancelled
                                              : JobState::Completed;
}

std::int64_t processorCountOf(const TraceJob& job)
{
    return std::clamp<std::int64_t>(job.allocatedProcessors > 0 ? job.allocatedProcessors : job.processors, 0,
                                    1'000'000'000);
}

/// A trace without partitions may have queues, which are the same to a scheduler.
std::string partitionFromSwf(const TraceJob& job, const Trace& trace)
{
    if (const auto name = trace.partitionNames.find(job.partition); name != trace.partitionNames.end())
        return name->second;
    return job.partition >= 0 ? fmt::format("partition{}", job.partition)
           : job.queue >= 0   ? fmt::format("queue{}", job.queue)
                              : "";
}

JobRecord jobRecordFromSwf(const TraceJob& job, const Trace& trace)
{
    const bool countsNodes = trace.maxNodes && trace.maxNodes == trace.maxProcessors;
    const auto size = processorCountOf(job);
    const bool hasRun = size > 0 && job.runTime >= Seconds();
    const auto id = static_cast<JobId>(std::max<std::int64_t>(job.number - 1, 0) % highestJobId + 1);
    const auto start = job.submitted + std::max(job.wait, Seconds());
    return {
        .id = id,
        .name = "job" + std::to_string(id),
        .user = job.user < 0 ? "unknown" : "user" + std::to_string(job.user),
        .account = job.group < 0 ? "" : "group" + std::to_string(job.group),
        .partition = partitionFromSwf(job, trace),
        .state = hasRun ? jobStateFromSwf(job) : JobState::Cancelled,
        .submitted = job.submitted,
        .started = hasRun ? std::optional(start) : std::nullopt,
        .ended = hasRun ? start + job.runTime : start,
        .timeLimit = job.timeLimit > Seconds() ? job.timeLimit : unlimited,
        .computeNodes = countsNodes ? static_cast<int>(size) : 0,
        .cpus = countsNodes ? 0 : size,
    };
}

Result<Trace> parseTrace(const JobListText& text)
{
    return parseSwf(TRY(text.whole()), text.path());
}

Result<JobLog> readSwfLog(const JobListText& text, const Progress& progress, const RunVisitor& visit)
{
    const auto trace = TRY(parseTrace(text));
    JobLog log{.rows = std::ssize(trace.jobs),
               .skippedByReason = trace.skippedByReason,
               .machineSize = trace.maxProcessors.value_or(trace.maxNodes.value_or(0))};
    for (const auto& [reason, count] : trace.skippedByReason)
        log.rows += count;
    std::map<std::string, int> assumptions;
    for (double jobsRead = 0; const auto& job : trace.jobs) {
        auto run = jobRecordFromSwf(job, trace);
        log.end = std::max(log.end, run.ended.value_or(log.end));
        if (!run.started)
            ++assumptions[fmt::format("{}, and are kept as jobs that never started",
                                      processorCountOf(job) > 0 ? "a negative run time" : "no size")];
        else if (job.wait < Seconds())
            ++assumptions["no recorded wait, and are taken to have started at once"];
        TRY(visit(std::move(run)));
        TRY(progress.report(++jobsRead / static_cast<double>(trace.jobs.size())));
    }
    for (const auto& [assumption, count] : assumptions)
        log.warnings.push_back(fmt::format("{}: {} jobs have {}", trace.path, count, assumption));
    return log;
}

} // namespace

Result<JobLog> readJobLog(const JobListText& text, const ReadingHints& hints, const Progress& progress,
                          const RunVisitor& visit)
{
    const auto& path = text.path();
    const auto start = text.start();
    if (start.starts_with("SQLite format"))
        return fail("{}: it is a database, and no list of jobs; a .toroid file is opened, not imported", path);
    // A crash may leave null bytes in a dump, but not in its first line.
    if (start.substr(0, start.find('\n')).find('\0') != std::string_view::npos || start.starts_with("\x89PNG"))
        return fail("{}: not a text file; give SWF, CSV or what sacct prints, plain or gzip", path);
    if (trimmed(start).empty())
        return fail("{}: the file is empty", path);
    bool hasRun = false;
    const RunVisitor noteAndVisit = [&](JobRecord&& run) {
        hasRun = true;
        return visit(std::move(run));
    };
    auto log = TRY(hints.columns.empty() && !looksLikeJson(start) && looksLikeSwf(start)
                       ? readSwfLog(text, progress, noteAndVisit)
                       : readJobTable(text, hints, progress, noteAndVisit));
    if (!hasRun)
        return fail("{}{}: no job could be read", log.warnings.empty() ? "" : joined(log.warnings, "\n") + '\n', path);
    return log;
}

Result<JobLog> parseJobLog(std::string text, const std::string& path, const ReadingHints& hints)
{
    std::vector<JobRecord> runs;
    auto log = TRY(readJobLog(JobListText(std::move(text), path), hints, {}, [&](JobRecord&& run) {
        runs.push_back(std::move(run));
        return Result<>();
    }));
    log.runs = std::move(runs);
    return log;
}

} // namespace toroid
