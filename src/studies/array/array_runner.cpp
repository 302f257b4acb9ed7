// SPDX-License-Identifier: GPL-3.0-only
#include "studies/array/array_runner.h"

#include "backends/emulated/emulated_backend.h"
#include "history/file/draft_file.h"
#include "studies/array/run_queue.h"
#include "studies/tuning_moves.h"

#include <filesystem>

namespace toroid {
namespace {

constexpr std::int64_t usualTaskMemoryMb = 2048;

class ArrayRunner final : public Runner {
public:
    explicit ArrayRunner(RunQueue& queue)
        : m_queue(queue)
    {
    }

    Result<Words> makeForks(ForkPoint& point, const std::vector<ForkPlan>& plans, const Progress& progress) override
    {
        const auto preparing = progress.part(0, 0);
        std::vector<Words> warnings(plans.size());
        std::vector<RunQueue::Run> runs;
        for (std::size_t index = 0; index < plans.size(); ++index) {
            auto run = TRY(prepareFork(point, plans[index], warnings[index], preparing));
            runs.push_back(std::move(run));
            m_missingForks.push_back(plans[index].variation.text());
        }
        TRY(m_queue.add(std::move(runs), preparing));
        TRY(m_queue.waitForResults(progress));
        Words allWarnings;
        for (const auto& some : warnings)
            allWarnings.insert(allWarnings.end(), some.begin(), some.end());
        return allWarnings;
    }

    Result<> runTrials(const std::vector<TrialGroup>& groups, const Progress& progress) override
    {
        const auto preparing = progress.part(0, 0);
        TRY(m_queue.withdrawRuns(preparing));
        for (const auto& group : groups) {
            if (group.trials.empty())
                continue;
            TRY(preparing.report(0));
            const auto point = TRY(group.readPoint());
            const auto input = TRY(inputFor(point, preparing));
            std::vector<RunQueue::Run> runs;
            runs.reserve(group.trials.size());
            for (const auto& trial : group.trials)
                runs.push_back(runOf(trial, input));
            TRY(m_queue.add(std::move(runs), preparing));
        }
        return m_queue.waitForResults(progress);
    }

    [[nodiscard]] Moment now() const override { return std::chrono::steady_clock::now() - m_queue.timeInQueue(); }

    /// Says which forks a study that has failed leaves, if any.
    [[nodiscard]] Words keptForks() const
    {
        if (m_keptForkCount == 0)
            return {};
        if (m_missingForks.empty())
            return {fmt::format("all forks are finished and kept in {}; `compare` takes them", m_forkFolder)};
        return {fmt::format("the finished forks are kept in {}, {} of {}; missing: {}", m_forkFolder, m_keptForkCount,
                            m_keptForkCount + m_missingForks.size(), joined(m_missingForks, ", "))};
    }

private:
    /// Makes the changes here, because they may read the user's files, and so that a wrong one costs no wait in the
    /// queue.
    Result<RunQueue::Run> prepareFork(ForkPoint& point, const ForkPlan& plan, Words& warnings, const Progress& progress)
    {
        m_forkFolder = std::filesystem::path(plan.path).parent_path();
        std::error_code ignored;
        std::filesystem::create_directories(m_forkFolder, ignored);
        // Find out now if the result couldn't be stored.
        const auto draft = TRY(DraftFile::create(plan.path));
        TRY(point.copyTo(draft->database()));
        const auto cluster = TRY(EmulatedBackend::adopt(std::move(draft->database())));
        warnings = TRY(beginFork(*cluster, plan));
        const auto bytes = TRY(cluster->history().toBytes());
        const auto input = TRY(uploadInput(bytes, progress));

        const auto store = [this, &plan, &warnings, earlierRefusals = cluster->refusals()](
                               RunResult result, const std::string& file, const Progress& fetching) -> Result<> {
            TRY(fetchFork(file, plan, fetching));
            for (const auto& [reason, count] : earlierRefusals)
                result.refusals[reason] += count;
            std::ranges::move(warningsAboutRefusals(plan, result.refusals), std::back_inserter(warnings));
            return {};
        };
        const RunOrder order{
            .input = input, .forkSpan = point.span(), .setup = {.until = plan.until.value_or(point.span().from)}};
        return RunQueue::Run{plan.variation.text(), order, store};
    }

    Result<> fetchFork(const std::string& file, const ForkPlan& plan, const Progress& progress)
    {
        auto bytes = TRY(m_queue.folder().download(file, progress));
        const auto draft = TRY(DraftFile::create(plan.path));
        TRY(draft->database().loadBytes(std::move(bytes)));
        TRY(draft->publish());
        ++m_keptForkCount;
        m_missingForks.erase(std::ranges::find(m_missingForks, plan.variation.text()));
        return {};
    }

    static RunQueue::Run runOf(const Trial& trial, const std::string& input)
    {
        const auto deliver = [trial](RunResult result, const std::string& /*file*/,
                                     const Progress& /*progress*/) -> Result<> {
            if (result.times)
                trial.onResult(std::move(*result.times));
            else
                trial.onRefusal();
            return {};
        };
        const auto title =
            trial.settings.empty() ? "a run with disturbed arrivals" : Variation{.settings = trial.settings}.text();
        return {title, {.input = input, .settings = trial.settings, .setup = trial.setup}, deliver};
    }

    Result<std::string> uploadInput(std::string_view bytes, const Progress& progress)
    {
        auto name = fmt::format("inputs/{}", ++m_inputCount);
        TRY(m_queue.folder().upload(name, bytes, progress));
        return name;
    }

    /// Uploads a point only once, as all rounds of a search begin at the same.
    Result<std::string> inputFor(const std::shared_ptr<ForkPoint>& point, const Progress& progress)
    {
        auto& input = m_inputsByPoint[point];
        if (input.empty()) {
            const auto bytes = TRY(point->toBytes());
            input = TRY(uploadInput(bytes, progress));
        }
        return input;
    }

    RunQueue& m_queue;
    std::map<std::weak_ptr<ForkPoint>, std::string, std::owner_less<>> m_inputsByPoint;
    int m_inputCount = 0;
    std::string m_forkFolder;
    std::size_t m_keptForkCount = 0;
    Words m_missingForks;
};

} // namespace

ArrayResources resourcesForSweep(std::size_t forkCount, int repeats)
{
    return {static_cast<int>(forkCount) * std::max(1, repeats), std::chrono::hours(4), usualTaskMemoryMb};
}

ArrayResources resourcesForTuning(const TuningPeriods& periods, const TuningSetup& setup)
{
    const auto runsInRound = static_cast<int>(tuningMovesFrom(*periods.search.point->state().config).size());
    // The runs without a change and the proof finish even if they overrun the budget.
    return {std::max(1, runsInRound), setup.budget + std::chrono::hours(1), usualTaskMemoryMb};
}

Result<StudyMessages> runStudy(const std::optional<ArraySetup>& setup, ArrayResources resources,
                               const Progress& progress, const std::function<Result<>(Runner&)>& study)
{
    if (!setup) {
        TRY(study(thisComputer()));
        return StudyMessages();
    }
    RunQueue queue(*setup);
    ArrayRunner runner(queue);
    auto result = queue.open(resources, progress.part(0, 0));
    if (result)
        result = study(runner);

    using Ending = RunQueue::Ending;
    const auto ending = result                                  ? Ending::Finished
                        : result.error().summary == "cancelled" ? Ending::Cancelled
                                                                : Ending::Failed;
    auto messages = queue.failures();
    if (!result)
        std::ranges::move(runner.keptForks(), std::back_inserter(messages));
    std::ranges::move(queue.close(ending), std::back_inserter(messages));
    if (result)
        return StudyMessages{std::chrono::floor<Seconds>(queue.timeInQueue()), std::move(messages)};
    if (messages.empty())
        return tl::make_unexpected(result.error());
    return fail("{}\n{}", result.error().message(), joined(messages, "\n"));
}

} // namespace toroid
