// SPDX-License-Identifier: GPL-3.0-only
#include "studies/runner.h"

#include "studies/parallel.h"

namespace toroid {
namespace {

class LocalRunner final : public Runner {
public:
    Result<Words> makeForks(ForkPoint& point, const std::vector<ForkPlan>& plans, const Progress& progress) override
    {
        return toroid::makeForks(point, plans, progress);
    }

    Result<> runTrials(const std::vector<TrialGroup>& groups, const Progress& progress) override
    {
        const auto count = static_cast<double>(groups.size());
        for (std::size_t index = 0; index < groups.size(); ++index)
            TRY(runGroup(groups[index],
                         progress.part(static_cast<double>(index) / count, static_cast<double>(index + 1) / count)));
        return {};
    }

    [[nodiscard]] Moment now() const override { return std::chrono::steady_clock::now(); }

private:
    static Result<> runGroup(const TrialGroup& group, const Progress& progress)
    {
        const auto point = TRY(group.readPoint());
        return forEachInParallel(group.trials.size(), progress,
                                 [&](std::size_t index, const Progress& part) -> Result<> {
                                     const auto& trial = group.trials[index];
                                     if (auto times = TRY(runTrialWith(trial.settings, *point, trial.setup, part)))
                                         trial.onResult(std::move(*times));
                                     else
                                         trial.onRefusal();
                                     return {};
                                 });
    }
};

} // namespace

Runner& thisComputer()
{
    static LocalRunner runner;
    return runner;
}

Result<std::optional<RunTimes>> runTrialWith(const std::vector<Setting>& settings, ForkPoint& point,
                                             const TrialSetup& setup, const Progress& progress)
{
    if (settings.empty())
        return TRY(runTrial(point, setup, progress));
    const auto changed = withChanges(point, {.settings = settings});
    if (!changed)
        return std::nullopt;
    return TRY(runTrial(**changed, setup, progress));
}

} // namespace toroid
