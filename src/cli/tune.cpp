// SPDX-License-Identifier: GPL-3.0-only
#include "cli/array_options.h"
#include "cli/progress_bar.h"
#include "cli/study_options.h"
#include "cli/subcommands.h"
#include "slurmtext/time_text.h"
#include "slurmtext/units.h"
#include "studies/array/array_runner.h"
#include "studies/tuning_report.h"

namespace toroid::cli {
namespace {

constexpr auto tuneOptions = std::to_array<OptionSpec>({
    {"goal", 0, "GOAL", "mean-wait, p95-wait or utilization; the first unless given"},
    {"budget", 0, "DURATION", "how long to work, not counting a cluster's queue; 5m unless given"},
    {"max-loss", 0, "PERCENT", "how much longer any account's jobs may take, with their waits; 10 unless given"},
    {"until", 0, "TIME", "use the history only up to this time, or for +DURATION"},
    dropOption,
    jsonOption,
    helpOption,
});

Result<TuningSetup> parseTuningSetup(const Options& options)
{
    TuningSetup setup;
    if (const auto goal = options.value("goal"))
        setup.goal = TRY(withErrorContext("--goal", parseKeyword(tuningGoals, *goal)));
    if (const auto budget = options.value("budget"))
        setup.budget = TRY(withErrorContext("--budget", parseDuration(*budget)));
    if (setup.budget < Seconds(1) || setup.budget > std::chrono::weeks(1))
        return fail("--budget: give from a second to a week");
    if (const auto loss = options.value("max-loss")) {
        const auto percent = parseDecimal(loss->substr(0, loss->size() - (loss->ends_with('%') ? 1 : 0)));
        if (!percent)
            return fail("--max-loss: '{}' is not a percentage", excerpt(*loss));
        setup.largestLoss = *percent / 100;
    }
    return setup;
}

} // namespace

Result<CommandResult> tuneCommand(const GlobalOptions& global, Arguments arguments)
{
    const auto specs = withArrayOptions(tuneOptions);
    const auto options = TRY(Options::parse(arguments, specs));
    if (options.has("help"))
        return CommandResult{
            "Usage: toroidctl --db FILE [--at TIME] tune [OPTION]...\n"
            "Search for better settings on the first half of the history, and prove them on the second.\n\n"
            + describeOptions(specs)};
    TRY(options.refuseOperands());
    const auto setup = TRY(parseTuningSetup(options));
    auto array = TRY(parseArraySetup(global, options));
    const auto droppedFacts = TRY(parseDroppedFacts(options));
    const auto source = TRY(openSource(global));
    const auto span = TRY(parseStudiedSpan(global, options, *source));
    const auto periods = TRY(TuningPeriods::of(source->history(), span, droppedFacts));

    ProgressBar bar("tuning");
    showArrayStatus(array, "tune", bar);
    CommandResult result;
    const auto search = [&](Runner& runner) -> Result<> {
        const auto tuning = TRY(tune(periods, setup, bar.progress(), runner));
        result = {options.has("json") ? tuningJson(tuning) : tuningText(tuning)};
        return {};
    };
    const auto messages = TRY(runStudy(array, resourcesForTuning(periods, setup), bar.progress(), search));
    if (array)
        result.messages =
            fmt::format("tune: note: the tasks waited {} in the queue, which didn't count against the budget\n",
                        formatRoughDuration(messages.timeInQueue));
    result.addWarnings("tune", periods.search.point->warnings());
    result.addWarnings("tune", messages.warnings);
    return result;
}

} // namespace toroid::cli
