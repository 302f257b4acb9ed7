// SPDX-License-Identifier: GPL-3.0-only
#include "gui/session/dry_run.h"

#include "base/shell_words.h"
#include "commands/core/dry_run_cluster.h"
#include "config/slurm_conf.h"
#include "scheduler/admission/admission.h"

namespace toroid {
namespace {

Result<> carryOut(const Actor& actor, const Command& command, ClusterState& state)
{
    auto facts = TRY(admit(command, actor, state, *Hardware::of(state.config)));
    for (auto& fact : facts)
        toroid::apply(state, Event{state.now, std::move(fact)});
    return {};
}

DryRunResult trialOf(CommandResult transcript, const ClusterState& state, const DryRunCluster& stage)
{
    DryRunResult trial{std::move(transcript), state, stage.state()};
    for (const auto* before : state.jobs.all()) {
        const auto* after = stage.state().jobs.find(before->id);
        if (before->isFinished() || after == before || after == nullptr)
            continue;
        const bool outOfTime = after->isRunning() && after->deadline() + after->terms.overTime <= state.now;
        if (outOfTime || (after->state != before->state && !after->isRunning()))
            trial.stopped.push_back(before->id);
    }
    return trial;
}

} // namespace

DryRunResult dryRun(const Words& words, const ClusterState& state, const Caller& caller)
{
    DryRunCluster stage(state, carryOut);
    auto transcript = runCommand(words, stage, caller);
    return trialOf(std::move(transcript), state, stage);
}

Result<DryRunResult> tryReconfiguring(const std::vector<ConfigFile>& files, const ClusterState& state,
                                      const Actor& actor)
{
    DryRunCluster stage(state, carryOut);
    const auto config = TRY(loadConfig(files)).config;
    TRY(stage.execute(actor, Reconfigure{config}));
    return trialOf({}, state, stage);
}

Caller withInput(Caller caller, const std::string& input)
{
    if (!input.empty())
        caller.readInput = [input] { return input; };
    return caller;
}

std::string shellText(const Words& words, const std::string& input)
{
    if (input.empty())
        return quotedLine(words);
    std::string end = "END";
    while (std::ranges::count(splitLines(input), end) > 0)
        end += '_';
    return fmt::format("{} <<'{}'\n{}{}{}", quotedLine(words), end, input, input.ends_with('\n') ? "" : "\n", end);
}

} // namespace toroid
