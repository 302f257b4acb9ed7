// SPDX-License-Identifier: GPL-3.0-only
#include "backends/workload_source.h"

#include "backends/backend.h"
#include "backends/import/importer.h"
#include "backends/import/inferred_machine.h"
#include "history/toroid_file.h"

namespace toroid {
namespace {

Trace traceOf(std::vector<JobRecord> runs, std::shared_ptr<const ClusterConfig> machine, const std::string& path)
{
    std::ranges::stable_sort(runs, {},
                             [](const JobRecord& run) { return std::tuple(run.submitted, run.id, run.details.task); });
    Trace trace{.path = path};
    for (auto& run : runs) {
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
            .names = std::make_shared<const TraceNames>(
                TraceNames{run.name, run.user, run.account, partitionsOf(run).front()}),
            .nodes = run.computeNodes,
        });
    }
    trace.machine = std::move(machine);
    return trace;
}

Result<WorkloadSource> readSource(const std::string& path, const ReadingHints& hints)
{
    if (isDatabase(path)) {
        const auto backend = TRY(openBackend(path));
        auto machine = std::make_shared<ClusterConfig>(*backend->state().config);
        machine->execution.isReal = machine->execution.drivesModes = false;
        auto runs = TRY(readAllRuns(backend->history(), backend->state()));
        return WorkloadSource{traceOf(std::move(runs), machine, path)};
    }
    const auto text = TRY(readUsersText(path));
    if (hints.columns.empty() && (looksLikeSwf(text) || path.ends_with(".swf") || path.ends_with(".swf.gz"))) {
        auto trace = TRY(parseSwf(text, path));
        return WorkloadSource{std::move(trace)};
    }
    auto log = TRY(parseJobLog(text, path, hints));
    auto machine = TRY(within(path, inferMachine(log.runs, "cluster", 0)));
    WorkloadSource source{traceOf(std::move(log.runs), std::move(machine), path), log.warnings};
    source.trace.skippedByReason.merge(log.skippedByReason);
    return source;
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
