// SPDX-License-Identifier: GPL-3.0-only
#include "base/shell_words.h"
#include "cli/array_options.h"
#include "cli/progress_bar.h"
#include "cli/study_options.h"
#include "cli/subcommands.h"
#include "history/file/toroid_file.h"
#include "studies/array/array_runner.h"
#include "studies/backtest_report.h"
#include "studies/experiment.h"

namespace toroid::cli {
namespace {

constexpr OptionSpec noFutureOption{"no-future", 0, "", "leave out the jobs and commands that came later"};
constexpr OptionSpec setOption{"set", 0, "KEY=VALUE",
                               "change a setting, Policy, Load, AddNodes.NODE, or KIND.NAME.KEY of a Partition, Node, "
                               "QOS, Account or User; may be repeated"};
constexpr OptionSpec doOption{"do", 0, "LINE", "give a command at the moment of the fork; may be repeated"};
constexpr OptionSpec untilOption{"until", 0, "TIME", "run up to this time, or for +DURATION"};
constexpr OptionSpec nameOption{"name", 0, "TEXT", "what the experiment is called"};
constexpr OptionSpec notesOption{"notes", 0, "TEXT", "what to remember about it"};
constexpr auto forkSpecs = std::to_array<OptionSpec>({noFutureOption,
                                                      setOption,
                                                      doOption,
                                                      {"run", 0, "", "play it to the end"},
                                                      untilOption,
                                                      dropOption,
                                                      nameOption,
                                                      notesOption,
                                                      helpOption});
constexpr auto sweepSpecs =
    std::to_array<OptionSpec>({noFutureOption, setOption, doOption, untilOption, dropOption, nameOption, notesOption,
                               repeatsOption, htmlOption, jsonOption, helpOption});

Result<ExperimentStart> openExperimentStart(const GlobalOptions& global, const Options& options)
{
    const auto droppedFacts = TRY(parseDroppedFacts(options));
    const auto source = TRY(openSource(global));
    const auto moment = global.moment ? TRY(withErrorContext("--at", parseMoment(*global.moment, source->history())))
                                      : source->state().now;
    return ExperimentStart::of(source->history(), moment,
                               options.has("no-future") ? ForkPoint::Future::Dropped : ForkPoint::Future::Kept,
                               droppedFacts);
}

Result<ForkPlan> parseForkPlan(const GlobalOptions& global, const Options& options, Time moment)
{
    ForkPlan plan{.name = options.value("name").value_or(""), .notes = options.value("notes").value_or("")};
    plan.variation.config = TRY(loadGivenConfig(global));
    for (const auto& text : options.values("set"))
        plan.variation.settings.push_back(TRY(withErrorContext("--set", parseSetting(text))));
    for (const auto& line : options.values("do"))
        plan.variation.commands.push_back(TRY(withErrorContext("--do", splitWords(line))));
    if (const auto text = options.value("until"))
        plan.until = TRY(withErrorContext("--until", parseMoment(*text, TimeSpan{moment, endOfTime})));
    return plan;
}

/// Makes the forks, and returns the messages about them. The twin's verdict comes first.
Result<CommandResult> runForks(std::string_view command, const ExperimentStart& start, std::vector<ForkPlan> plans,
                               const Progress& progress, Runner& runner)
{
    const auto outcome = TRY(runExperiment(start, std::move(plans), progress, runner));
    CommandResult result;
    if (const auto& backtest = outcome.backtest)
        result.messages =
            fmt::format("{}: {}: {}\n", command, backtest->verdict() == Backtest::Verdict::Good ? "note" : "warning",
                        verdictText(*backtest));
    for (const auto& [kind, text] : start.point->origin().facts)
        result.messages +=
            fmt::format("{}: note: inferred, unless --drop={}: {}\n", command, keywordFor(siteFactKinds, kind), text);
    result.addWarnings(command, outcome.warnings);
    return result;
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
    const auto start = TRY(openExperimentStart(global, options));
    auto plan = TRY(parseForkPlan(global, options, start.point->span().from));
    plan.path = options.operands().front();
    if (options.has("run"))
        plan.until = plan.until.value_or(endOfTime);
    ProgressBar bar("running");
    return runForks("fork", start, {plan}, bar.progress(), thisComputer());
}

Result<CommandResult> sweepCommand(const GlobalOptions& global, Arguments arguments)
{
    const auto specs = withArrayOptions(sweepSpecs);
    const auto options = TRY(Options::parse(arguments, specs));
    if (options.has("help"))
        return CommandResult{"Usage: toroidctl --db FILE [--at TIME] sweep OUT_DIR KEY VALUE... [OPTION]...\n"
                             + describeOptions(specs)};
    const auto& operands = options.operands();
    if (operands.size() < 3)
        return fail("give a folder, a key and its values, as in: sweep runs bf_window 1440 2880");
    // These would otherwise be refused only after all the work.
    const int repeats = TRY(parseRepeats(options));
    auto array = TRY(parseArraySetup(global, options));
    if (const auto page = options.value("html"))
        TRY(requireNewFile(*page));
    const auto start = TRY(openExperimentStart(global, options));
    auto basePlan = TRY(parseForkPlan(global, options, start.point->span().from));
    basePlan.until = basePlan.until.value_or(endOfTime);
    const auto plans = TRY(planSweep(basePlan, operands[0], operands[1], Words(operands.begin() + 2, operands.end())));

    Words paths;
    std::ranges::transform(plans, std::back_inserter(paths), &ForkPlan::path);

    ProgressBar bar("running");
    showArrayStatus(array, "sweep", bar);
    CommandResult result;
    const auto sweep = [&](Runner& runner) -> Result<> {
        // The disturbed runs for the noise take most of the time.
        const double shareOfForks = repeats > 0 ? 0.35 : 1;
        const auto made = TRY(runForks("sweep", start, plans, bar.progress().part(0, shareOfForks), runner));
        result = TRY(comparisonOf(paths, options, bar.progress().part(shareOfForks, 1), runner));
        result.messages = made.messages;
        return {};
    };
    const auto messages = TRY(runStudy(array, resourcesForSweep(plans.size(), repeats), bar.progress(), sweep));
    result.addWarnings("sweep", messages.warnings);
    return result;
}

} // namespace toroid::cli
