// SPDX-License-Identifier: GPL-3.0-only
#include "studies/fork.h"

#include "backends/open/open_backend.h"
#include "base/shell_words.h"
#include "cli/progress_bar.h"
#include "cli/slurm.h"
#include "cli/subcommands.h"

namespace toroid::cli {
namespace {

constexpr OptionSpec noFutureOption{"no-future", 0, "", "leave out the jobs and commands that came later"};
constexpr OptionSpec setOption{"set", 0, "KEY=VALUE",
                               "change Policy, a setting, Partition.NAME.KEY or Node.LIST.KEY; may be repeated"};
constexpr OptionSpec doOption{"do", 0, "LINE", "give a command at the moment of the fork; may be repeated"};
constexpr OptionSpec untilOption{"until", 0, "TIME", "run up to this time, or for +DURATION"};
constexpr OptionSpec helpOption{"help", 0, "", "show this"};
constexpr auto forkSpecs = std::to_array<OptionSpec>(
    {noFutureOption, setOption, doOption, {"run", 0, "", "play it to the end"}, untilOption, helpOption});
constexpr auto sweepSpecs = std::to_array<OptionSpec>({noFutureOption,
                                                       setOption,
                                                       doOption,
                                                       untilOption,
                                                       {"json", 0, "", "print the comparison as one JSON object"},
                                                       helpOption});

Result<std::shared_ptr<ForkPoint>> openForkPoint(const GlobalOptions& global, const Options& options)
{
    if (global.databasePath.empty() && !global.slurm)
        return fail("no history is named: give --db FILE, or set TOROID_DB");
    const auto source =
        TRY(global.slurm ? connectTo(*global.slurm) : openBackend(global.databasePath, FileAccess::Read));
    const auto moment = global.moment ? TRY(withErrorContext("--at", parseMoment(*global.moment, source->history())))
                                      : source->state().now;
    auto point = TRY(ForkPoint::of(source->history(), moment,
                                   options.has("no-future") ? ForkPoint::Future::Dropped : ForkPoint::Future::Kept));
    showWarnings(point->warnings());
    return point;
}

Result<ForkPlan> parseForkPlan(const GlobalOptions& global, const Options& options, Time moment)
{
    ForkPlan plan;
    plan.variation.config = TRY(loadGivenConfig(global));
    for (const auto& text : options.values("set"))
        plan.variation.settings.push_back(TRY(withErrorContext("--set", parseSetting(text))));
    for (const auto& line : options.values("do"))
        plan.variation.commands.push_back(TRY(withErrorContext("--do", splitWords(line))));
    if (const auto text = options.value("until"))
        plan.until = TRY(withErrorContext("--until", parseMoment(*text, TimeSpan{moment, endOfTime})));
    return plan;
}

} // namespace

Result<CommandResult> forkCommand(const GlobalOptions& global, Arguments arguments)
{
    const auto options = TRY(Options::parse(arguments, forkSpecs));
    if (options.has("help"))
        return CommandResult{"Usage: toroidctl --db FILE [--at TIME] [--conf DIR] fork NEW_FILE [OPTION]...\n"
                             + describeOptions(forkSpecs)};
    if (options.operands().size() != 1)
        return fail("name one new file");
    const auto point = TRY(openForkPoint(global, options));
    auto plan = TRY(parseForkPlan(global, options, point->span().from));
    plan.path = options.operands().front();
    if (options.has("run"))
        plan.until = plan.until.value_or(endOfTime);

    ProgressBar bar("running");
    const auto warnings = TRY(makeFork(*point, plan, bar.progress()));
    CommandResult result;
    result.addWarnings("fork", warnings);
    return result;
}

Result<CommandResult> sweepCommand(const GlobalOptions& global, Arguments arguments)
{
    const auto options = TRY(Options::parse(arguments, sweepSpecs));
    if (options.has("help"))
        return CommandResult{"Usage: toroidctl --db FILE [--at TIME] sweep OUT_DIR KEY VALUE... [OPTION]...\n"
                             + describeOptions(sweepSpecs)};
    const auto& operands = options.operands();
    if (operands.size() < 3)
        return fail("give a folder, a key and its values, as in: sweep runs bf_window 1440 2880");
    const auto point = TRY(openForkPoint(global, options));
    auto basePlan = TRY(parseForkPlan(global, options, point->span().from));
    basePlan.until = basePlan.until.value_or(endOfTime);
    const auto plans = TRY(planSweep(basePlan, operands[0], operands[1], Words(operands.begin() + 2, operands.end())));

    ProgressBar bar("running");
    const auto warnings = TRY(makeForks(*point, plans, bar.progress()));
    Words paths;
    std::ranges::transform(plans, std::back_inserter(paths), &ForkPlan::path);
    auto result = TRY(comparisonOf(paths, options.has("json")));
    result.addWarnings("sweep", warnings);
    return result;
}

} // namespace toroid::cli
