// SPDX-License-Identifier: GPL-3.0-only
#include "studies/comparison.h"

#include "backends/open/open_backend.h"
#include "cluster/tracked_resources.h"
#include "history/file/notes.h"
#include "history/file/replay.h"
#include "history/file/toroid_file.h"
#include "studies/backtest_report.h"

#include <filesystem>

namespace toroid {
namespace {

constexpr int loadChartBinCount = 200;

using Clusters = std::vector<std::unique_ptr<Backend>>;

Result<TimeSpan> commonSpanOf(const Clusters& clusters, const Words& paths)
{
    TimeSpan span{Time(), endOfTime};
    for (std::size_t index = 0; index < clusters.size(); ++index) {
        const auto clusterSpan = clusters[index]->span();
        span = {std::max(span.from, clusterSpan.from), std::min(span.until, clusterSpan.until)};
        if (span.length() <= Seconds())
            return fail("{}: {}", paths[index],
                        clusterSpan.length() > Seconds()
                            ? "its history has no time in common with the others'"
                            : "no time has passed in it; it needs jobs, and a fork also needs --run or `advance`");
    }
    return span;
}

Result<RunTimes> runTimesIn(Backend& cluster, TimeSpan span)
{
    RunTimesCollector collector(span);
    Replay replay(cluster.history());
    // A job may start and end in the span's first second.
    TRY(span.from > cluster.span().from ? replay.seek(span.from - Seconds(1)) : replay.rewind());
    TRY(replay.playUntil(cluster.span().until, std::bind_front(&RunTimesCollector::onEvent, &collector)));
    return std::move(collector).finish(cluster.state());
}

Result<> measureLoad(Comparison::Run& run, Database& history, TimeSpan span)
{
    const auto capacity =
        std::max(1.0, static_cast<double>(run.unitCount) * static_cast<double>(span.length().count()));
    run.figures.utilization = 0;
    TRY(forEachLoad(history, span, [&](const Load& load, TimeSpan lasted) {
        const auto seconds = static_cast<double>(lasted.length().count());
        const auto wastedUnits =
            std::clamp<std::int64_t>(run.unitCount - load.busyUnits, 0, std::max<std::int64_t>(0, load.waitingUnits));
        run.figures.utilization += static_cast<double>(load.busyUnits) * seconds / capacity;
        run.fragmentation += static_cast<double>(wastedUnits) * seconds / capacity;
        run.joules += static_cast<double>(load.watts) * seconds;
    }));
    run.load = TRY(readLoad(history, span, loadChartBinCount));
    return {};
}

Result<> readNotes(Database& history, Comparison& comparison)
{
    if (comparison.name.empty())
        comparison.name = TRY(readNote(history, Note::ExperimentName)).value_or("");
    if (comparison.notes.empty())
        comparison.notes = TRY(readNote(history, Note::ExperimentNotes)).value_or("");
    const auto backtest = parseBacktestJson(TRY(readNote(history, Note::Backtest)).value_or(""));
    if (backtest && (!comparison.backtest || std::abs(backtest->error()) > std::abs(comparison.backtest->error())))
        comparison.backtest = backtest;
    return {};
}

/// Returns the figures of each cluster's disturbed runs. A history that isn't emulated has none, as it can't be played
/// again.
Result<std::vector<std::vector<RunFigures>>> repeatRuns(const Clusters& clusters, TimeSpan span,
                                                        std::span<const JobTimes> jobs, int repeats,
                                                        const Progress& progress, Runner& runner)
{
    std::vector<std::vector<RunFigures>> samples(clusters.size());
    std::vector<TrialGroup> groups;
    for (std::size_t index = 0; index < clusters.size(); ++index) {
        auto& cluster = *clusters[index];
        if (repeats == 0 || TRY(readBackendKind(cluster.history())) != BackendKind::Emulated)
            continue;
        auto& group = groups.emplace_back();
        group.readPoint = [&cluster, span] {
            return ForkPoint::of(cluster.history(), span.from, ForkPoint::Future::Kept);
        };
        // The run may last longer than the span, and have jobs that start after it.
        TrialSetup setup{.until = span.until, .longestAwait = cluster.span().until - span.until};
        samples[index].resize(repeats);
        for (auto& sample : samples[index]) {
            ++setup.disturbance;
            group.trials.push_back({.setup = setup, .onResult = [&sample, jobs](const RunTimes& run) {
                                        sample = RunFigures::of(run, jobs);
                                    }});
        }
    }
    TRY(runner.runTrials(groups, progress));
    return samples;
}

void addWaitChanges(Comparison::Run& run, const RunTimes& times, std::span<const JobTimes> baselineJobs)
{
    std::map<RunFigures::Group, Comparison::WaitChange> changes;
    for (const auto& baselineJob : baselineJobs) {
        const auto seconds = (findSameJob(times.jobs, baselineJob)->wait - baselineJob.wait).count();
        run.earlier += seconds < 0 ? 1 : 0;
        run.later += seconds > 0 ? 1 : 0;
        for (const auto& grouping : groupings) {
            auto& change = changes[{grouping.value, groupOf(baselineJob, grouping.value, times.countsCpus)}];
            ++change.jobs;
            change.earlier += seconds < 0 ? 1 : 0;
            change.later += seconds > 0 ? 1 : 0;
            change.meanWaitChangeSeconds += static_cast<double>(seconds);
        }
    }
    for (const auto& grouping : groupings)
        run.waitChanges[grouping.value].clear();
    for (auto& [group, change] : changes) {
        change.group = group.second;
        change.meanWaitChangeSeconds /= change.jobs;
        if (run.noise)
            change.noiseSeconds = run.noise->meanWaitSecondsByGroup[group];
        if (change.earlier + change.later > 0)
            run.waitChanges[group.first].push_back(change);
    }
    for (auto& [grouping, list] : run.waitChanges)
        std::ranges::stable_sort(list, {}, &Comparison::WaitChange::meanWaitChangeSeconds);
}

} // namespace

std::optional<double> Comparison::Run::utilizationOf(std::string_view resource) const
{
    const auto found = std::ranges::find(resources, resource, &Count::name);
    return found != resources.end() ? std::optional(load.meanBusyFractionOf(*found)) : std::nullopt;
}

Words Comparison::otherResources() const
{
    Words names;
    for (const auto& run : runs) {
        for (const auto& resource : run.resources | std::views::drop(1)) {
            if (resource.name != tres::gpus && !contains(names, resource.name))
                names.push_back(resource.name);
        }
    }
    return names;
}

Result<Comparison> compareRuns(const Words& paths, int repeats, const Progress& progress, Runner& runner)
{
    Clusters clusters;
    for (const auto& path : paths)
        clusters.push_back(TRY(openBackend(path, FileAccess::Read)));
    Comparison comparison{.cluster = clusters.front()->state().config->name};
    const auto span = comparison.span = TRY(commonSpanOf(clusters, paths));

    std::vector<RunTimes> times;
    for (const auto& cluster : clusters)
        times.push_back(TRY(runTimesIn(*cluster, span)));
    auto commonJobs = times.front().jobs;
    for (const auto& other : times)
        std::erase_if(commonJobs, [&](const JobTimes& job) { return findSameJob(other.jobs, job) == nullptr; });
    comparison.commonJobs = static_cast<int>(commonJobs.size());

    const auto samples = TRY(repeatRuns(clusters, span, commonJobs, repeats, progress, runner));
    for (std::size_t index = 0; index < paths.size(); ++index) {
        auto& cluster = *clusters[index];
        TRY(readNotes(cluster.history(), comparison));
        const auto label =
            TRY(readNote(cluster.history(), Note::Change)).value_or(std::filesystem::path(paths[index]).stem());
        Comparison::Run run{paths[index], label, cluster.state().config->unitCount(),
                            static_cast<int>(times[index].jobs.size()), RunFigures::of(times[index], commonJobs)};
        run.resources = trackedResourcesOf(*cluster.state().config);
        TRY(measureLoad(run, cluster.history(), span));
        if (index > 0)
            run.noise = noiseOfDifference(samples.front(), samples[index]);
        addWaitChanges(run, times[index], commonJobs);
        comparison.hasGpus = comparison.hasGpus || times[index].gpuUtilization;
        comparison.runs.push_back(std::move(run));
    }
    return comparison;
}

} // namespace toroid
