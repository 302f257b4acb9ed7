// SPDX-License-Identifier: GPL-3.0-only
#include "studies/backtest.h"

#include "slurmtext/time_text.h"
#include "studies/parallel.h"
#include "studies/run_figures.h"
#include "studies/trial.h"

#include <cmath>

namespace toroid {
namespace {

/// A job that hasn't started this long after the span counts as lost.
constexpr std::chrono::days longestAwait{64};

/// A job's times in the twin, and its real wait.
struct PairedWaits {
    const JobTimes* twin = nullptr;
    Seconds real{};
};

std::vector<PairedWaits> pairWaits(std::span<const PastRun> runs, const RunTimes& twin, int& lost)
{
    std::vector<PairedWaits> pairs;
    for (const auto& run : runs) {
        if (run.isRepeat)
            continue;
        const auto sameId =
            std::ranges::equal_range(twin.jobs, std::pair(run.id, run.task), {}, [](const JobTimes& job) {
                return std::pair(std::get<0>(job.key), std::get<1>(job.key));
            });
        if (const auto job = std::ranges::find(sameId, run.submitted, &JobTimes::submitted); job != sameId.end())
            pairs.push_back({&*job, run.started - run.submitted});
        else
            ++lost;
    }
    return pairs;
}

std::string periodOf(Time time, TimeSpan span)
{
    using namespace std::chrono_literals;
    constexpr Seconds week = std::chrono::weeks(1);
    const Seconds length = span.length() >= 4 * week ? week : span.length() >= 48h ? 24h : 1h;
    const auto from = formatTime(span.from + (time - span.from) / length * length);
    return length == week ? "the week from " + from.substr(0, from.find('T'))
                          : fmt::format("the {} from {}", length == 24h ? "day" : "hour", from);
}

/// Names the input whose lack usually shows as a gap of this kind.
std::string inputFor(const Backtest::Cause& cause, const ForkPoint& point)
{
    const auto& past = *point.origin().past;
    const auto& config = *point.state().config;
    const bool isEarly = cause.error < 0;
    if (cause.by == "period" && isEarly && !past.hasNodeEvents)
        return "node events and reservations, from sacctmgr show event and show reservation";
    if (past.hasInferredMachine)
        return cause.by == "size" ? "the site's slurm.conf, for its priorities and backfill"
                                  : "the site's slurm.conf and sacctmgr dump, for its nodes, partitions and limits";
    if (isEarly && !past.hasEligibleTimes)
        return "sacct's Eligible column, for holds and dependencies";
    if (config.accounting.associations.empty())
        return "a sacctmgr dump, for limits and shares";
    if (config.priority.fairShareWeight > 0 && point.span().from < past.span.from + 2 * config.priority.decayHalfLife)
        return "earlier jobs, for the fair-share usage at the start";
    if (!config.unmodelled.empty())
        return "none; Toroid doesn't model " + config.unmodelled.front();
    return "the configuration and limits of that time, if they have changed since";
}

/// Adds the groups that have the largest parts of the error.
void addCauses(Backtest& backtest, std::span<const PairedWaits> pairs, const char* by, const auto& nameOfGroup)
{
    constexpr double smallestPart = 0.02;
    constexpr std::size_t mostGroups = 3;
    std::map<std::string, Backtest::Cause> byGroup;
    for (const auto& [twin, real] : pairs) {
        auto& cause = byGroup[nameOfGroup(*twin)];
        ++cause.jobs;
        cause.realMeanWaitSeconds += static_cast<double>(real.count());
        cause.twinMeanWaitSeconds += static_cast<double>(twin->firstWait.count());
    }
    std::vector<Backtest::Cause> causes;
    for (auto& [group, cause] : byGroup) {
        cause.by = by;
        cause.group = group;
        cause.error = (cause.twinMeanWaitSeconds - cause.realMeanWaitSeconds) / backtest.jobs / backtest.scaleSeconds();
        cause.realMeanWaitSeconds /= cause.jobs;
        cause.twinMeanWaitSeconds /= cause.jobs;
        if (std::abs(cause.error) >= smallestPart)
            causes.push_back(cause);
    }
    std::ranges::stable_sort(causes, std::greater(), [](const auto& cause) { return std::abs(cause.error); });
    causes.resize(std::min(causes.size(), mostGroups));
    backtest.causes.insert(backtest.causes.end(), causes.begin(), causes.end());
}

std::optional<double> noiseOf(std::span<const PairedWaits> pairs, std::span<const RunTimes> disturbedRuns)
{
    std::vector<JobTimes> jobs;
    for (const auto& pair : pairs)
        jobs.push_back(*pair.twin);
    std::vector<RunFigures> samples;
    for (const auto& run : disturbedRuns)
        samples.push_back(RunFigures::of(run, jobs));
    // The real history is one more run of the same setup.
    const auto noise = noiseOfDifference(samples, {});
    return noise ? std::optional(noise->meanWaitSeconds) : std::nullopt;
}

} // namespace

Backtest::Verdict Backtest::verdict() const
{
    const double size = std::abs(error());
    return size <= 0.1 ? Verdict::Good : size <= 0.3 ? Verdict::Rough : Verdict::Poor;
}

Result<Backtest> runBacktest(ForkPoint& point, Time until, int repeats, const Progress& progress)
{
    const auto& past = point.origin().past;
    if (!past)
        return fail("this history is emulated, so a fork repeats it exactly; name an import or a recording");
    const auto runs = past->submittedIn({point.span().from, until});
    if (runs.empty())
        return fail("no job that was submitted from {} on has started; choose an earlier moment with --at",
                    formatTime(point.span().from));
    Backtest backtest{.span = {point.span().from, std::min(until, runs.back().submitted + Seconds(1))},
                      .facts = point.origin().facts};

    std::vector<RunTimes> trials(1 + repeats);
    TRY(forEachInParallel(trials.size(), progress, [&](std::size_t index, const Progress& part) -> Result<> {
        trials[index] = TRY(runTrial(point, {backtest.span.until, longestAwait, static_cast<unsigned>(index)}, part));
        return {};
    }));
    const auto pairs = pairWaits(runs, trials.front(), backtest.lost);
    backtest.jobs = static_cast<int>(pairs.size());
    if (pairs.empty())
        return fail("none of the {} jobs started in the twin; check that the configuration is this cluster's",
                    runs.size());
    for (const auto& [twin, real] : pairs) {
        backtest.realMeanWaitSeconds += static_cast<double>(real.count());
        backtest.twinMeanWaitSeconds += static_cast<double>(twin->firstWait.count());
    }
    backtest.realMeanWaitSeconds /= backtest.jobs;
    backtest.twinMeanWaitSeconds /= backtest.jobs;
    if (const auto noise = repeats > 0 ? noiseOf(pairs, std::span(trials).subspan(1)) : std::nullopt)
        backtest.noise = *noise / backtest.scaleSeconds();

    const bool countsCpus = trials.front().countsCpus;
    addCauses(backtest, pairs, "partition", [](const JobTimes& job) { return job.partition; });
    addCauses(backtest, pairs, "size", [&](const JobTimes& job) { return groupOf(job, Grouping::Size, countsCpus); });
    addCauses(backtest, pairs, "period", [&](const JobTimes& job) { return periodOf(job.submitted, backtest.span); });
    for (auto& cause : backtest.causes)
        cause.input = inputFor(cause, point);
    return backtest;
}

} // namespace toroid
