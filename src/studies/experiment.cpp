// SPDX-License-Identifier: GPL-3.0-only
#include "studies/experiment.h"

#include "history/file/notes.h"
#include "history/file/toroid_file.h"
#include "studies/backtest_report.h"

#include <filesystem>

namespace toroid {
namespace {

/// The waits of a few jobs say little. Many more than the most would make a fork slow and add little.
constexpr std::size_t fewestBacktestJobs = 200;
constexpr std::size_t backtestJobsBeforeFork = 5000;
constexpr std::size_t mostBacktestJobs = 30'000;

std::vector<std::filesystem::path> entriesOf(const std::filesystem::path& folder)
{
    std::vector<std::filesystem::path> paths;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder, error); !error && entry != end(entry);
         entry.increment(error))
        paths.push_back(entry->path());
    std::ranges::sort(paths);
    return paths;
}

Result<KeptExperiment> readExperiment(const std::filesystem::path& folder)
{
    KeptExperiment experiment;
    for (const auto& path : entriesOf(folder)) {
        if (path.extension() == ".toroid")
            experiment.paths.insert(path.stem() == "unchanged" ? experiment.paths.begin() : experiment.paths.end(),
                                    path);
    }
    if (experiment.paths.size() < 2)
        return fail("it has no runs to compare");
    auto database = TRY(openToroidFile(experiment.paths.front(), FileAccess::Read));
    experiment.name = TRY(readNote(database, Note::ExperimentName)).value_or(folder.filename());
    experiment.notes = TRY(readNote(database, Note::ExperimentNotes)).value_or("");
    std::error_code ignored;
    experiment.madeAt = std::chrono::floor<Seconds>(
        std::chrono::file_clock::to_sys(std::filesystem::last_write_time(experiment.paths.front(), ignored)));
    return experiment;
}

} // namespace

Result<ExperimentStart> ExperimentStart::of(Database& source, Time moment, ForkPoint::Future future,
                                            const ForkPoint::FactKinds& droppedFacts)
{
    ExperimentStart start{TRY(ForkPoint::of(source, moment, future, droppedFacts))};
    const auto& past = start.point->origin().past;
    // A recording begins with jobs that were submitted before it, and those can't be played again.
    const auto runs = past ? past->submittedIn({past->span.from, endOfTime}) : std::span<const PastRun>();
    if (runs.empty())
        return start;
    const auto laterRuns = past->submittedIn({moment, endOfTime}).size();
    const bool hasEnoughLaterRuns = laterRuns >= std::min(fewestBacktestJobs, runs.size());
    if (hasEnoughLaterRuns && future == ForkPoint::Future::Kept) {
        start.pointOfBacktest = start.point;
        return start;
    }
    const auto from =
        hasEnoughLaterRuns ? moment : runs.last(std::min(backtestJobsBeforeFork, runs.size())).front().submitted;
    start.pointOfBacktest = TRY(ForkPoint::of(source, from, ForkPoint::Future::Kept, droppedFacts));
    return start;
}

Result<std::optional<Backtest>> ExperimentStart::backtest(Time until, const Progress& progress) const
{
    if (!pointOfBacktest)
        return std::nullopt;
    const auto runs = pointOfBacktest->origin().past->submittedIn({pointOfBacktest->span().from, endOfTime});
    const auto endAfter = [&](std::size_t count) {
        return runs[std::min(count, runs.size()) - 1].submitted + Seconds(1);
    };
    const auto end = std::clamp(until, endAfter(fewestBacktestJobs), endAfter(mostBacktestJobs));
    return TRY(runBacktest(*pointOfBacktest, end, /*repeats=*/0, progress));
}

Result<ExperimentOutcome> runExperiment(const ExperimentStart& start, std::vector<ForkPlan> plans,
                                        const Progress& progress, Runner& runner)
{
    for (const auto& plan : plans)
        TRY(requireNewFile(plan.path));
    const double backtestShare = !start.pointOfBacktest ? 0 : plans.front().until ? 0.3 : 0.9;
    ExperimentOutcome outcome{.warnings = start.point->warnings()};
    // The forks are worth having even if no job of the history could be checked.
    if (const auto backtest = start.backtest(plans.front().until.value_or(endOfTime), progress.part(0, backtestShare)))
        outcome.backtest = *backtest;
    else
        outcome.warnings.insert(outcome.warnings.begin(), "the twin can't be checked: " + backtest.error().message());
    for (auto& plan : plans)
        plan.backtest = outcome.backtest ? std::optional(backtestJson(*outcome.backtest)) : std::nullopt;
    std::ranges::move(TRY(runner.makeForks(*start.point, plans, progress.part(backtestShare, 1))),
                      std::back_inserter(outcome.warnings));
    return outcome;
}

std::vector<KeptExperiment> findExperiments(const std::string& folder)
{
    std::vector<KeptExperiment> experiments;
    for (const auto& path : entriesOf(folder)) {
        if (auto experiment = readExperiment(path))
            experiments.push_back(std::move(*experiment));
    }
    std::ranges::stable_sort(experiments, std::greater(), &KeptExperiment::madeAt);
    return experiments;
}

} // namespace toroid
