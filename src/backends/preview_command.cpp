// SPDX-License-Identifier: GPL-3.0-only
#include "backends/preview_command.h"

#include "backends/impact_report.h"
#include "commands/dry_run.h"

#include <nlohmann/json.hpp>

namespace toroid {
namespace {

constexpr auto previewOptions = std::to_array<OptionSpec>({{"json", 0, "", "print one JSON object"}});

constexpr std::string_view previewHelp = R"(
COMMAND is an scontrol, scancel, sbatch or sacctmgr line. It runs on a copy of the cluster, so nothing changes. For example:

  preview scontrol update NodeName=n[1-8] State=DRAIN Reason=disks
)";

Result<> previewChange(Invocation& invocation, const Options& options)
{
    auto words = options.operands();
    if (words.empty() || !contains(Words{"scontrol", "scancel", "sbatch", "sacctmgr"}, words.front()))
        return fail("give an scontrol, scancel, sbatch or sacctmgr line to try");
    if (words.front() == "sacctmgr") {
        if (std::ranges::any_of(words, [](const std::string& word) { return abbreviates(word, "dump", 2); }))
            return fail("a dump changes nothing in the cluster, so there is nothing to try");
        words.emplace_back("--immediate");
    }
    const auto trial = dryRun(words, invocation.state(), invocation.caller);
    if (trial.command.error)
        return tl::make_unexpected(*trial.command.error);

    Words stopped;
    for (const JobId id : trial.stopped)
        stopped.push_back(trial.before.job(id).label());
    const auto impact = impactForReport(trial.before, trial.after);
    if (options.has("json")) {
        printJson(invocation, {{"stopped", stopped}, {"jobs", impactJson(impact, trial.before)}});
        return {};
    }
    if (!stopped.empty())
        invocation.printLine("These jobs would be ended, requeued or suspended: " + joined(stopped, ","));
    printImpact(invocation, impact, trial.before);
    return {};
}

} // namespace

Program previewProgram()
{
    return {
        .name = "preview",
        .synopsis = "[--json] COMMAND [ARGUMENT]...",
        .summary = "Say which jobs a change would stop, delay or help, without making it",
        .options = previewOptions,
        .operands = Operands::EndOptions,
        .run = previewChange,
        .details = previewHelp,
    };
}

} // namespace toroid
