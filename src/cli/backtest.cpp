// SPDX-License-Identifier: GPL-3.0-only
#include "cli/progress_bar.h"
#include "cli/study_options.h"
#include "cli/subcommands.h"
#include "studies/backtest_report.h"

namespace toroid::cli {
namespace {

constexpr auto backtestOptions = std::to_array<OptionSpec>({
    {"until", 0, "TIME", "check only the jobs submitted before this time, or within +DURATION"},
    dropOption,
    repeatsOption,
    jsonOption,
    helpOption,
});

} // namespace

Result<CommandResult> backtestCommand(const GlobalOptions& global, Arguments arguments)
{
    const auto options = TRY(Options::parse(arguments, backtestOptions));
    if (options.has("help"))
        return CommandResult{
            "Usage: toroidctl --db FILE [--at TIME] backtest [OPTION]...\n"
            "Play an unchanged fork, from the history's start or --at, against what really happened.\n\n"
            + describeOptions(backtestOptions)};
    TRY(options.refuseOperands());
    const int repeats = TRY(parseRepeats(options));
    const auto droppedFacts = TRY(parseDroppedFacts(options));
    const auto source = TRY(openSource(global));
    const auto span = TRY(parseStudiedSpan(global, options, *source));
    const auto point = TRY(ForkPoint::of(source->history(), span.from, ForkPoint::Future::Kept, droppedFacts));

    ProgressBar bar("running");
    const auto backtest = TRY(runBacktest(*point, span.until, repeats, bar.progress()));
    CommandResult result{options.has("json") ? backtestJson(backtest) + '\n' : backtestText(backtest)};
    result.addWarnings("backtest", point->warnings());
    return result;
}

} // namespace toroid::cli
