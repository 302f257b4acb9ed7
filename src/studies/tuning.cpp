// SPDX-License-Identifier: GPL-3.0-only
#include "studies/tuning.h"

#include "slurmtext/time_text.h"
#include "studies/tuning_moves.h"

#include <atomic>

namespace toroid {
namespace {

using Settings = std::vector<Setting>;
using Scores = std::vector<std::optional<Tuning::Score>>;

/// The runs of each setup that decide, all with disturbed arrivals.
constexpr unsigned runsForNoise = 4;

double RunFigures::* figureFor(TuningGoal goal)
{
    return goal == TuningGoal::MeanWait           ? &RunFigures::meanWaitSeconds
           : goal == TuningGoal::Percentile95Wait ? &RunFigures::percentile95WaitSeconds
                                                  : &RunFigures::utilization;
}

RunFigures meanOf(std::span<const RunFigures> samples, double RunFigures::* figure)
{
    RunFigures mean;
    const auto count = static_cast<double>(samples.size());
    for (const auto& sample : samples) {
        mean.*figure += sample.*figure / count;
        for (const auto& [group, wait] : sample.meanWaitSecondsByGroup)
            mean.meanWaitSecondsByGroup[group] += wait / count;
    }
    return mean;
}

Settings withMove(Settings settings, const Setting& move)
{
    std::erase_if(settings, [&](const Setting& setting) { return setting.key == move.key; });
    settings.push_back(move);
    return settings;
}

/// One period, and how its jobs fare with the settings as they are.
class TuningPeriod {
public:
    TuningPeriod(Runner& runner, std::shared_ptr<ForkPoint> point, Time until, TuningGoal goal)
        : m_runner(runner)
        , m_point(std::move(point))
        , m_span{m_point->span().from, until}
        , m_figure(figureFor(goal))
    {
    }

    Result<> measureBaseline(const Progress& progress)
    {
        const auto runs = TRY(runSeveralTimes(m_point, progress));
        m_jobs = runs.front().jobs;
        std::erase_if(m_jobs, [&](const JobTimes& job) { return job.submitted >= m_span.until; });
        if (m_jobs.empty())
            return fail("no job runs from {} to {}; choose a longer span", formatTime(m_span.from),
                        formatTime(m_span.until));
        m_baseline = figuresOf(runs);
        std::map<std::string, int> counts;
        for (const auto& job : m_jobs) {
            const auto account = groupOf(job, Grouping::Account, false);
            auto& mean = m_meanRunSecondsByAccount[account];
            mean += (static_cast<double>(job.runTime.count()) - mean) / ++counts[account];
        }
        return {};
    }

    /// Scores one run of each candidate, whose noise is taken to be the baseline's. Settings that are refused get no
    /// score. After a failure, the runs that had ended still have theirs.
    Result<> tryEach(const std::vector<Settings>& candidates, Scores& scores, std::atomic<int>& triedCount,
                     const Progress& progress) const
    {
        TrialGroup group{[this] { return m_point; }};
        for (std::size_t index = 0; index < candidates.size(); ++index) {
            const auto score = [&, index](const RunTimes& run) {
                scores[index] = scoreOf(std::vector{RunFigures::of(run, m_jobs)});
                ++triedCount;
            };
            group.trials.push_back({candidates[index], trialSetup(1), score, [&] { ++triedCount; }});
        }
        return m_runner.runTrials({group}, progress);
    }

    Result<Tuning::Score> prove(const Settings& settings, const Progress& progress) const
    {
        const auto changed = TRY(withChanges(*m_point, {.settings = settings}));
        return scoreOf(figuresOf(TRY(runSeveralTimes(changed, progress))));
    }

    [[nodiscard]] Runner::Moment now() const { return m_runner.now(); }
    [[nodiscard]] Tuning::Score unchangedScore() const { return scoreOf(m_baseline); }

private:
    /// A setting that starves jobs must not look better for that, nor take the whole budget to try.
    [[nodiscard]] TrialSetup trialSetup(unsigned disturbance) const
    {
        return {m_span.until, m_span.length() / 4, disturbance, /*countsWaitingJobs=*/true};
    }

    Result<std::vector<RunTimes>> runSeveralTimes(const std::shared_ptr<ForkPoint>& point,
                                                  const Progress& progress) const
    {
        std::vector<RunTimes> runs(runsForNoise);
        TrialGroup group{[point] { return point; }};
        for (unsigned index = 0; index < runsForNoise; ++index)
            group.trials.push_back({.setup = trialSetup(index + 1),
                                    .onResult = [&runs, index](RunTimes run) { runs[index] = std::move(run); }});
        TRY(m_runner.runTrials({group}, progress));
        return runs;
    }

    [[nodiscard]] std::vector<RunFigures> figuresOf(std::span<const RunTimes> runs) const
    {
        std::vector<RunFigures> samples;
        for (const auto& run : runs)
            samples.push_back(RunFigures::of(run, m_jobs));
        return samples;
    }

    [[nodiscard]] Tuning::Score scoreOf(std::span<const RunFigures> samples) const
    {
        // Nobody minds a minute, however short the wait was before.
        constexpr double smallestLossSeconds = 60;
        const auto before = meanOf(m_baseline, m_figure);
        auto after = meanOf(samples, m_figure);
        auto noise = noiseOfDifference(m_baseline, samples).value_or(RunFigures());
        Tuning::Score score{m_span, static_cast<int>(m_jobs.size()), before.*m_figure, after.*m_figure,
                            noise.*m_figure};
        for (const auto& [group, wait] : before.meanWaitSecondsByGroup) {
            if (group.first != Grouping::Account)
                continue;
            const double increase = after.meanWaitSecondsByGroup[group] - wait;
            const double loss =
                increase / std::max(wait + m_meanRunSecondsByAccount.at(group.second), smallestLossSeconds);
            if (loss > score.loss && increase > std::max(smallestLossSeconds, noise.meanWaitSecondsByGroup[group]))
                std::tie(score.loser, score.loss) = std::pair(group.second, loss);
        }
        return score;
    }

    Runner& m_runner;
    std::shared_ptr<ForkPoint> m_point;
    TimeSpan m_span;
    double RunFigures::* m_figure;
    std::vector<JobTimes> m_jobs;
    std::vector<RunFigures> m_baseline;
    std::map<std::string, double> m_meanRunSecondsByAccount;
};

/// Climbs from the current settings. Each round tries every single change, and then the helpful ones together.
class TuningSearch {
public:
    TuningSearch(const TuningPeriod& period, ForkPoint& point, Tuning& tuning, Runner::Moment deadline,
                 Progress progress)
        : m_period(period)
        , m_point(point)
        , m_tuning(tuning)
        , m_deadline(deadline)
        , m_progress(std::move(progress))
    {
    }

    Result<> run()
    {
        while (!m_tuning.ranOutOfTime) {
            const auto start = m_tuning.settings;
            const double gainAtStart = m_tuning.gainOf(m_tuning.search);
            const auto config = TRY(withChanges(m_point, {.settings = start}))->state().config;
            std::vector<Settings> candidates;
            for (const auto& move : tuningMovesFrom(*config))
                candidates.push_back(withMove(start, move));
            const auto scores = TRY(tryAll(candidates));
            TRY(tryAll(combinationsOf(candidates, scores, gainAtStart)));
            if (m_tuning.gainOf(m_tuning.search) <= gainAtStart)
                break;
        }
        return {};
    }

private:
    /// Adds the helpful moves one by one, the best first. One limit may hide what another is worth until it is lifted.
    [[nodiscard]] std::vector<Settings> combinationsOf(const std::vector<Settings>& candidates, const Scores& scores,
                                                       double gainAtStart) const
    {
        std::multimap<double, const Settings*, std::greater<>> helpful;
        for (std::size_t index = 0; index < candidates.size(); ++index) {
            if (const auto& score = scores[index]; score && isClearlyAbove(*score, gainAtStart))
                helpful.emplace(m_tuning.gainOf(*score), &candidates[index]);
        }
        std::vector<Settings> combinations;
        Words keys;
        Settings combined;
        for (const auto& [gain, candidate] : helpful) {
            if (contains(keys, candidate->back().key))
                continue;
            keys.push_back(candidate->back().key);
            combined = keys.size() == 1 ? *candidate : withMove(combined, candidate->back());
            if (keys.size() > 1)
                combinations.push_back(combined);
        }
        return combinations;
    }

    /// Half the noise is enough here, because the proof applies all of it. A poor setting can be so erratic that
    /// nothing would beat the whole.
    [[nodiscard]] bool isClearlyAbove(const Tuning::Score& score, double gain) const
    {
        return m_tuning.gainOf(score) - gain > Tuning::noiseOf(score) / 2;
    }

    /// Keeps a candidate if it clearly beats the best so far, so that no setting is changed for nothing.
    Result<Scores> tryAll(const std::vector<Settings>& candidates)
    {
        Scores scores(candidates.size());
        std::atomic<int> triedCount = 0;
        const Progress untilDeadline{[this](double) { return m_period.now() < m_deadline && m_progress.report(0); }};
        const auto tried = m_period.tryEach(candidates, scores, triedCount, untilDeadline);
        m_tuning.tried += triedCount;
        m_tuning.ranOutOfTime = m_tuning.ranOutOfTime || (!tried && m_period.now() >= m_deadline);

        const double gainToBeat = m_tuning.gainOf(m_tuning.search);
        for (std::size_t index = 0; index < candidates.size(); ++index) {
            if (const auto& score = scores[index]; score && isClearlyAbove(*score, gainToBeat))
                consider(candidates[index], *score);
        }
        if (!tried && !m_tuning.ranOutOfTime)
            return tl::make_unexpected(tried.error());
        return scores;
    }

    void consider(const Settings& settings, const Tuning::Score& score)
    {
        const double gain = m_tuning.gainOf(score);
        auto& refused = m_tuning.refused;
        if (score.loss <= m_tuning.setup.largestLoss && gain > m_tuning.gainOf(m_tuning.search))
            std::tie(m_tuning.settings, m_tuning.search) = std::pair(settings, score);
        else if (score.loss > m_tuning.setup.largestLoss && (!refused || gain > m_tuning.gainOf(refused->second)))
            refused = {settings, score};
    }

    const TuningPeriod& m_period;
    ForkPoint& m_point;
    Tuning& m_tuning;
    Runner::Moment m_deadline;
    Progress m_progress;
};

Result<> proveWinner(Tuning& tuning, const TuningPeriod& period, ForkPoint& point, const Progress& progress)
{
    const auto proof = tuning.proof.emplace(TRY(period.prove(tuning.settings, progress)));
    tuning.outcome = tuning.gainOf(proof) <= Tuning::noiseOf(proof) ? Tuning::Outcome::WithinNoise
                     : proof.loss > tuning.setup.largestLoss        ? Tuning::Outcome::AccountLoses
                                                                    : Tuning::Outcome::Found;
    tuning.textBefore = point.state().config->files.front().text;
    tuning.textAfter = TRY(withChanges(point, {.settings = tuning.settings}))->state().config->files.front().text;
    return {};
}

/// Adds what the search has found so far to an error that ends it, so that this work isn't lost.
Result<> withBestSoFar(Result<> result, const Tuning& tuning)
{
    if (result || tuning.settings.empty() || result.error().summary == "cancelled")
        return result;
    return fail("{}\nThe best of the {} settings that were tried gains {:.1f}%, but isn't proven: {}",
                result.error().message(), tuning.tried, 100 * tuning.gainOf(tuning.search),
                Variation{.settings = tuning.settings}.text());
}

} // namespace

Result<TuningPeriods> TuningPeriods::of(Database& source, TimeSpan span, const ForkPoint::FactKinds& droppedFacts)
{
    TuningPeriods periods{TRY(ExperimentStart::of(source, span.from, ForkPoint::Future::Kept, droppedFacts))};
    periods.until = std::min(span.until, periods.search.point->span().until);
    if (const auto& past = periods.search.point->origin().past; past && !past->runs.empty())
        periods.until = std::min(periods.until, past->runs.back().submitted + Seconds(1));
    if (periods.until - span.from < std::chrono::hours(2))
        return fail("less than two hours of history follow {}; tuning needs days", formatTime(span.from));
    periods.proof =
        TRY(ForkPoint::of(source, span.from + (periods.until - span.from) / 2, ForkPoint::Future::Kept, droppedFacts));
    return periods;
}

double Tuning::gainOf(const Score& score) const
{
    const double change = score.before > 0 ? (score.after - score.before) / score.before : 0;
    return setup.goal == TuningGoal::Utilization ? change : -change;
}

Result<Tuning> tune(const TuningPeriods& periods, const TuningSetup& setup, const Progress& progress, Runner& runner)
{
    auto& searchPoint = *periods.search.point;
    if (searchPoint.state().config->files.empty())
        return fail("this history doesn't have its configuration's text, so no setting can be changed");
    const auto began = runner.now();
    const Progress byClock{[&](double /*fraction*/) {
        return progress.report(std::min(1.0, std::chrono::duration<double>(runner.now() - began) / setup.budget))
            .has_value();
    }};
    Tuning tuning{.setup = setup};
    tuning.backtest = TRY(periods.search.backtest(periods.until, byClock));

    TuningPeriod search(runner, periods.search.point, periods.proof->span().from, setup.goal);
    TuningPeriod proof(runner, periods.proof, periods.until, setup.goal);
    TRY(search.measureBaseline(byClock));
    const auto proofBegan = runner.now();
    TRY(proof.measureBaseline(byClock));
    // The winner may well look deeper into the queue than the baseline, and so take longer.
    const auto timeForProof = 2 * (runner.now() - proofBegan);

    tuning.search = search.unchangedScore();
    TRY(withBestSoFar(TuningSearch(search, searchPoint, tuning, began + setup.budget - timeForProof, byClock).run(),
                      tuning));
    if (tuning.tried == 0 && tuning.ranOutOfTime)
        return fail("the time is up before anything was tried; allow more, or choose a shorter span");
    if (!tuning.settings.empty())
        TRY(withBestSoFar(proveWinner(tuning, proof, *periods.proof, byClock), tuning));
    return tuning;
}

} // namespace toroid
