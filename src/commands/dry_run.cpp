// SPDX-License-Identifier: GPL-3.0-only
#include "commands/dry_run.h"

#include "base/shell_words.h"
#include "commands/core/dry_run_cluster.h"
#include "config/slurm_conf.h"
#include "scheduler/admission/admission.h"
#include "scheduler/priority/limits.h"

namespace toroid {
namespace {

Result<> applyCommand(const Actor& actor, const Command& command, ClusterState& state)
{
    auto facts = TRY(admit(command, actor, state, *Hardware::of(state.config)));
    for (auto& fact : facts)
        toroid::apply(state, Event{state.now, std::move(fact)});
    return {};
}

DryRunResult dryRunResultOf(CommandResult command, const ClusterState& state, const DryRunCluster& dryRunCluster)
{
    DryRunResult result{std::move(command), state, dryRunCluster.state()};
    const auto isPastTimeLimit = [&](const Job& job) {
        return job.isRunning() && job.deadline() + job.terms.overTime <= state.now;
    };
    const auto overBudget = result.after.config->accounting.enforceLimits ? LimitCounter(result.after).jobsOverBudget()
                                                                          : std::vector<JobId>();
    for (const auto* before : state.jobs.all()) {
        const auto* after = dryRunCluster.state().jobs.find(before->id);
        if (std::ranges::count(overBudget, before->id) > 0) {
            result.stopped.push_back(before->id);
            continue;
        }
        if (before->isFinished() || after == before || after == nullptr)
            continue;
        const bool losesRemainingTime = isPastTimeLimit(*after) && !isPastTimeLimit(*before);
        if (losesRemainingTime || (after->state != before->state && !after->isRunning()))
            result.stopped.push_back(before->id);
    }
    return result;
}

} // namespace

DryRunResult dryRun(const Words& words, const ClusterState& state, const Caller& caller)
{
    DryRunCluster dryRunCluster(state, applyCommand);
    auto command = runCommand(words, dryRunCluster, caller);
    return dryRunResultOf(std::move(command), state, dryRunCluster);
}

Result<DryRunResult> dryRunReconfigure(const std::vector<ConfigFile>& files, const ClusterState& state,
                                       const Actor& actor)
{
    DryRunCluster dryRunCluster(state, applyCommand);
    const auto config = TRY(loadConfig(files, state.config->slurmVersion)).config;
    TRY(dryRunCluster.execute(actor, Reconfigure{config}));
    return dryRunResultOf({}, state, dryRunCluster);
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
    std::string delimiter = "END";
    while (std::ranges::count(splitLines(input), delimiter) > 0)
        delimiter += '_';
    return fmt::format("{} <<'{}'\n{}{}{}", quotedLine(words), delimiter, input, input.ends_with('\n') ? "" : "\n",
                       delimiter);
}

} // namespace toroid
