// SPDX-License-Identifier: GPL-3.0-only
#include "studies/workload_source.h"

#include "backends/open/open_backend.h"
#include "backends/recorded/importer.h"
#include "backends/recorded/inferred_machine.h"
#include "history/file/toroid_file.h"

namespace toroid {
namespace {

/// Whether `next`, which follows `run` in order of id and start time, is the same job after a requeue.
bool isRequeuedAs(const JobRecord& run, const JobRecord& next)
{
    // Slurm gives a requeued job a new submit time. A much later submit time means that the id was reused.
    constexpr std::chrono::hours maxDelayOfRequeue{1};
    using enum JobState;
    constexpr std::array requeuedStates{Requeued, Preempted, NodeFail, BootFail};
    return run.userFacingId() == next.userFacingId() && run.details.cluster == next.details.cluster && run.ended
           && std::ranges::count(requeuedStates, run.state) > 0 && next.submitted <= *run.ended + maxDelayOfRequeue;
}

/// Joins two parts of a resized job into one run, with the size of the longer part.
JobRecord joinedParts(const JobRecord& earlier, JobRecord later)
{
    if (earlier.elapsed({}) > later.elapsed(later.started.value_or(Time()))) {
        later.computeNodes = earlier.computeNodes;
        later.cpus = earlier.cpus;
        later.nodeList = earlier.nodeList;
        later.details.tres = earlier.details.tres;
    }
    later.started = later.started.value_or(Time()) - earlier.elapsed({});
    return later;
}

/// Merges the runs of each job into one record, with the first submit time and the last run.
std::vector<JobRecord> mergeRunsIntoJobs(std::vector<JobRecord> runs, std::map<std::string, int>& skippedByReason)
{
    const auto key = [](const JobRecord& run) {
        return std::tuple(std::string_view(run.details.cluster), run.id, run.details.arrayIndex, run.submitted,
                          run.started.value_or(endOfTime), run.ended.has_value());
    };
    std::ranges::stable_sort(runs, {}, key);
    std::vector<JobRecord> jobs;
    for (auto& run : runs) {
        auto* last = jobs.empty() ? nullptr : &jobs.back();
        const bool repeatsLastRun = last != nullptr && last->userFacingId() == run.userFacingId()
                                    && last->details.cluster == run.details.cluster && last->started
                                    && last->started == run.started && (!last->ended || last->ended == run.ended);
        if (repeatsLastRun) {
            ++skippedByReason["listed twice"];
        } else if (last != nullptr && run.started && isRequeuedAs(*last, run)) {
            ++skippedByReason[last->details.endsInResize ? "a part of a resized job"
                                                         : "an earlier run of a requeued job"];
            if (last->details.endsInResize)
                run = joinedParts(*last, std::move(run));
        } else {
            jobs.push_back(std::move(run));
            continue;
        }
        run.submitted = last->submitted;
        *last = std::move(run);
    }
    std::ranges::stable_sort(
        jobs, {}, [](const JobRecord& job) { return std::tuple(job.submitted, job.id, job.details.arrayIndex); });
    return jobs;
}

Trace traceOf(std::vector<JobRecord> jobs, std::map<std::string, int> skippedByReason,
              std::shared_ptr<const ClusterConfig> machine, const std::string& path)
{
    Trace trace{.path = path};
    trace.skippedByReason = std::move(skippedByReason);
    for (auto& run : jobs) {
        if (!run.started || !run.ended) {
            ++trace.skippedByReason[run.started ? "still running" : "never started"];
            continue;
        }
        completeSize(run, *machine);
        trace.jobs.push_back({
            .number = run.id,
            .submitted = run.submitted,
            .runTime = run.elapsed({}),
            .processors = run.cpus,
            .timeLimit = run.timeLimit < unlimited ? run.timeLimit : run.elapsed({}),
            .details = std::make_shared<const TraceDetails>(
                TraceDetails{run.name, run.user, run.account, partitionsOf(run).front(), run.details.tres}),
            .nodes = run.computeNodes,
        });
    }
    trace.machine = std::move(machine);
    return trace;
}

Result<WorkloadSource> readSource(const std::string& path, const ReadingHints& hints)
{
    if (isDatabase(path)) {
        const auto backend = TRY(openBackend(path, FileAccess::Read));
        auto machine = std::make_shared<ClusterConfig>(*backend->state().config);
        machine->execution.isReal = machine->execution.drivesModes = false;
        std::map<std::string, int> skipped;
        auto jobs = mergeRunsIntoJobs(TRY(readAllRuns(backend->history(), backend->state())), skipped);
        return WorkloadSource{traceOf(std::move(jobs), std::move(skipped), machine, path)};
    }
    auto text = TRY(readJobListText(path));
    if (hints.columns.empty() && (looksLikeSwf(text) || path.ends_with(".swf") || path.ends_with(".swf.gz"))) {
        auto trace = TRY(parseSwf(text, path));
        return WorkloadSource{std::move(trace)};
    }
    auto log = TRY(parseJobLog(std::move(text), path, hints));
    // Merge the runs before inferring the machine, because a job that is listed twice would seem to use twice the CPUs
    // on its nodes.
    auto jobs = mergeRunsIntoJobs(std::move(log.runs), log.skippedByReason);
    auto machine = TRY(withErrorContext(path, inferMachine(jobs, /*name=*/"cluster", /*size=*/0)));
    return WorkloadSource{traceOf(std::move(jobs), log.skippedByReason, std::move(machine), path), log.warnings};
}

} // namespace

Result<WorkloadSource> readWorkload(const std::string& path, const ReadingHints& hints)
{
    auto source = TRY(readSource(path, hints));
    if (source.trace.jobs.empty())
        return fail("{}: no job in it has both started and ended", path);
    return source;
}

} // namespace toroid
