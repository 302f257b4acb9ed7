// SPDX-License-Identifier: GPL-3.0-only
#include "cli/progress_bar.h"
#include "cli/subcommands.h"
#include "slurmtext/time_text.h"
#include "studies/simulation.h"
#include "studies/workload_source.h"

#include <nlohmann/json.hpp>

namespace toroid::cli {
namespace {

constexpr auto simulateOptions = std::to_array<OptionSpec>({
    {"policy", 0, "NAME", "fcfs, easy, conservative or slurm"},
    {"unit", 0, "node|cpu", "what the trace's processors are on the --conf machine"},
    {"modes", 0, "CHOICES", "give each job one of these constraints by weight, as in 'cache,quad:3 flat,quad:1'"},
    {"seed", 0, "NUMBER", "where the draws of --modes begin; 1 unless given"},
    {"json", 0, "", "print the results as one JSON object"},
    {"help", 0, "", "show this"},
});

constexpr auto traceUnits = std::to_array<Keyword<TraceUnit>>({{TraceUnit::Node, "node"}, {TraceUnit::Cpu, "cpu"}});

std::string asJson(const SimulationSummary& summary)
{
    nlohmann::ordered_json object{
        {"policy", keywordFor(policies, summary.policy)},
        {"jobs", summary.jobs},
        {"skipped", summary.skipped()},
        {"skipped_by_reason", summary.skippedByReason},
        {"raised", summary.enlargedJobs},
        {"cut_at_limit", summary.endedByTimeLimit},
        {"backfilled", summary.backfilled},
        {"mean_wait_s", summary.meanWaitSeconds},
        {"max_wait_s", summary.longestWait.count()},
        {"mean_bounded_slowdown", summary.meanBoundedSlowdown},
        {"utilization", summary.utilization},
        {"makespan_s", summary.makespan.count()},
    };
    if (summary.blockStarts > 0) {
        object["block_boots"] = summary.blockBoots;
        object["boots_avoided"] = summary.bootsAvoided();
        object["startup_overhead"] = summary.startupOverhead;
    }
    if (summary.hasModes) {
        object["node_boots"] = summary.nodeBoots;
        object["jobs_with_boots"] = summary.jobsWithBoots;
        object["mean_wait_until_ready_s"] = summary.meanWaitUntilReadySeconds;
    }
    return object.dump() + '\n';
}

std::string asText(const SimulationSummary& summary)
{
    std::string text;
    const auto addRow = [&](std::string_view label, const auto& value) {
        text += fmt::format("{:23}{}\n", label, value);
    };
    const Seconds meanWait(std::llround(summary.meanWaitSeconds));
    addRow("Policy", keywordFor(policies, summary.policy));
    addRow("Jobs", summary.jobs);
    addRow("  backfilled", summary.backfilled);
    addRow("  cut at their limit", summary.endedByTimeLimit);
    addRow("  raised in size", summary.enlargedJobs);
    addRow("Skipped", summary.skipped());
    addRow("Mean wait", fmt::format("{:.1f} s ({})", summary.meanWaitSeconds, formatDuration(meanWait)));
    addRow("Longest wait", fmt::format("{} s ({})", summary.longestWait.count(), formatDuration(summary.longestWait)));
    addRow("Mean bounded slowdown", fmt::format("{:.3f}", summary.meanBoundedSlowdown));
    addRow("Utilisation", fmt::format("{:.1f}%", 100 * summary.utilization));
    addRow("Makespan", fmt::format("{} s ({})", summary.makespan.count(), formatDuration(summary.makespan)));
    if (summary.blockStarts > 0) {
        addRow("Block boots", fmt::format("{} ({:.1f}% avoided)", summary.blockBoots, 100 * summary.bootsAvoided()));
        addRow("Start-up overhead", fmt::format("{:.1f}%", 100 * summary.startupOverhead));
    }
    if (summary.hasModes) {
        addRow("Node boots", fmt::format("{}, for {} jobs", summary.nodeBoots, summary.jobsWithBoots));
        addRow("Mean wait until ready", fmt::format("{:.1f} s", summary.meanWaitUntilReadySeconds));
    }
    return text;
}

Result<std::vector<WeightedConstraint>> parseWeightedConstraints(std::string_view text)
{
    std::vector<WeightedConstraint> choices;
    for (const auto item : split(text, ' ')) {
        const auto colon = item.rfind(':');
        const int weight = colon == std::string_view::npos ? 1 : TRY(parseCount(item.substr(colon + 1), 1));
        if (!item.empty())
            choices.push_back({std::string(item.substr(0, colon)), weight});
    }
    return choices;
}

} // namespace

Result<CommandResult> simulateCommand(const GlobalOptions& global, Arguments arguments)
{
    const auto optionSpecs = withJobListOptions(simulateOptions);
    const auto options = TRY(Options::parse(arguments, optionSpecs));
    if (options.has("help"))
        return CommandResult{"Usage: toroidctl [--conf DIR] [--db NEW_FILE] simulate TRACE [OPTION]...\n"
                             + describeOptions(optionSpecs)};
    if (options.operands().size() != 1)
        return fail("name one trace: SWF, CSV, what sacct -P prints, or a .toroid file");

    SimulationSetup setup{.path = global.databasePath};
    if (const auto policy = options.value("policy"))
        setup.policy = TRY(withErrorContext("--policy", parseKeyword(policies, *policy)));
    if (const auto unit = options.value("unit"))
        setup.unit = TRY(withErrorContext("--unit", parseKeyword(traceUnits, *unit)));
    setup.constraints = TRY(withErrorContext("--modes", parseWeightedConstraints(options.value("modes").value_or(""))));
    setup.seed = TRY(withErrorContext("--seed", parseCount(options.value("seed").value_or("1"))));
    setup.config = TRY(loadGivenConfig(global));
    const auto hints = TRY(parseReadingHints(options));
    const auto [trace, warnings] = TRY(readWorkload(options.operands().front(), hints));

    ProgressBar bar("simulating");
    setup.progress = [&bar](int done, int total) { return bar.report(static_cast<double>(done) / total); };
    const auto summary = TRY(simulate(trace, setup));
    CommandResult result{options.has("json") ? asJson(summary) : asText(summary)};
    result.addWarnings("simulate", warnings);
    for (const auto& [reason, count] : summary.skippedByReason)
        result.addWarnings("simulate", {fmt::format("{} skipped: {}", count, reason)});
    return result;
}

} // namespace toroid::cli
