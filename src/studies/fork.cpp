// SPDX-License-Identifier: GPL-3.0-only
#include "studies/fork.h"

#include "backends/emulated/emulated_backend.h"
#include "history/file/draft_file.h"
#include "history/file/notes.h"
#include "history/file/toroid_file.h"
#include "studies/give_up_time.h"
#include "studies/parallel.h"

#include <filesystem>

namespace toroid {
namespace {

Result<> runRemainingJobs(EmulatedBackend& cluster, const Progress& progress)
{
    const auto jobsLeft = [&] {
        const auto& index = cluster.state().index;
        return static_cast<double>(index.queue.size() + index.running.size() + index.suspended.size());
    };
    const auto total = jobsLeft();
    auto remainingJobs = total;
    auto lastProgress = cluster.state().now;
    auto giveUpAt = lastProgress;
    for (auto wake = cluster.nextWake(); wake && remainingJobs > 0; wake = cluster.nextWake()) {
        giveUpAt = *wake > giveUpAt ? giveUpTime(cluster.state(), lastProgress) : giveUpAt;
        if (*wake > giveUpAt)
            break;
        TRY(cluster.advance(std::max(Seconds(), *wake - cluster.state().now)));
        lastProgress = std::exchange(remainingJobs, jobsLeft()) != jobsLeft() ? cluster.state().now : lastProgress;
        TRY(progress.report(1 - remainingJobs / total));
    }
    return {};
}

} // namespace

Result<> runFork(EmulatedBackend& cluster, TimeSpan recorded, Time until, const Progress& progress)
{
    // The clock advances in slices, so that progress can be reported and the user can cancel.
    constexpr int sliceCount = 2000;
    const bool runsToEnd = until == endOfTime;
    const auto from = cluster.state().now;
    const auto lastInput = TRY(endOfFutureCommands(cluster.history())).value_or(from);
    const auto length = std::max(from, runsToEnd ? std::max(recorded.until, lastInput) : until) - from;
    // This is the part of the progress bar that the slices fill. The rest is for the jobs that are left after them.
    const double slicesFraction = !runsToEnd ? 1 : length > Seconds() ? 0.95 : 0;
    for (int slice = 1; slice <= sliceCount; ++slice) {
        TRY(cluster.advance(from + length * slice / sliceCount - cluster.state().now));
        TRY(progress.report(slicesFraction * slice / sliceCount));
    }
    if (runsToEnd)
        TRY(runRemainingJobs(cluster, progress.part(slicesFraction, 1)));
    return cluster.commit();
}

Result<Words> beginFork(EmulatedBackend& cluster, const ForkPlan& plan)
{
    const auto unlessEmpty = [](const std::string& text) { return text.empty() ? std::nullopt : std::optional(text); };
    TRY(writeNote(cluster.history(), Note::ExperimentName, unlessEmpty(plan.name)));
    TRY(writeNote(cluster.history(), Note::ExperimentNotes, unlessEmpty(plan.notes)));
    if (plan.backtest)
        TRY(writeNote(cluster.history(), Note::Backtest, plan.backtest));
    return applyChanges(cluster, plan.variation);
}

Words warningsAboutRefusals(const ForkPlan& plan, const std::map<std::string, int>& refusals)
{
    Words warnings;
    for (const auto& [reason, count] : refusals)
        warnings.push_back(
            fmt::format("{}: {} of the later inputs were refused: {}", plan.variation.text(), count, reason));
    return warnings;
}

Result<Words> makeFork(ForkPoint& point, const ForkPlan& plan, const Progress& progress)
{
    TRY(requireNewFile(plan.path));
    const auto draft = TRY(DraftFile::create(plan.path));
    TRY(point.copyTo(draft->database()));
    const auto cluster = TRY(EmulatedBackend::adopt(std::move(draft->database())));
    auto warnings = TRY(beginFork(*cluster, plan));
    if (plan.until)
        TRY(runFork(*cluster, point.span(), *plan.until, progress));
    TRY(draft->publish());
    std::ranges::move(warningsAboutRefusals(plan, cluster->refusals()), std::back_inserter(warnings));
    return warnings;
}

Result<Words> makeForks(ForkPoint& point, const std::vector<ForkPlan>& plans, const Progress& progress)
{
    for (const auto& plan : plans) {
        std::error_code ignored;
        std::filesystem::create_directories(std::filesystem::path(plan.path).parent_path(), ignored);
    }
    std::vector<std::optional<Words>> warnings(plans.size());
    const auto made =
        forEachInParallel(plans.size(), progress, [&](std::size_t index, const Progress& part) -> Result<> {
            warnings[index] = TRY(makeFork(point, plans[index], part));
            return {};
        });
    Words allWarnings;
    for (std::size_t index = 0; index < plans.size(); ++index) {
        const bool wasMade = warnings[index].has_value();
        if (std::error_code ignored; !made && wasMade)
            std::filesystem::remove(plans[index].path, ignored);
        std::ranges::copy(warnings[index].value_or(Words()), std::back_inserter(allWarnings));
    }
    return made ? Result<Words>(allWarnings) : tl::make_unexpected(made.error());
}

Result<std::vector<ForkPlan>> planSweep(const ForkPlan& basePlan, const std::string& folder, const std::string& key,
                                        const Words& values)
{
    constexpr std::size_t maxFileStemLength = 120;
    std::vector<ForkPlan> plans;
    for (const auto& value : values) {
        auto name = fmt::format("{}={}", key, value).substr(0, maxFileStemLength);
        std::ranges::replace_if(
            name, [](unsigned char c) { return std::isalnum(c) == 0 && c != '=' && c != '-' && c != '.'; }, '_');
        auto plan = basePlan;
        plan.variation.settings.push_back({key, value});
        plan.path = std::filesystem::path(folder) / (name + ".toroid");
        if (std::ranges::count(plans, plan.path, &ForkPlan::path) > 0)
            return fail("'{}' is given twice, or differs from another value only in its punctuation", excerpt(value));
        TRY(requireNewFile(plan.path));
        plans.push_back(std::move(plan));
    }
    return plans;
}

} // namespace toroid
