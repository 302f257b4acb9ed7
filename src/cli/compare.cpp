// SPDX-License-Identifier: GPL-3.0-only
#include "base/files.h"
#include "cli/progress_bar.h"
#include "cli/study_options.h"
#include "cli/subcommands.h"
#include "history/file/toroid_file.h"
#include "studies/comparison_report.h"

#include <fstream>

namespace toroid::cli {
namespace {

constexpr auto compareOptions = std::to_array<OptionSpec>({repeatsOption, htmlOption, jsonOption, helpOption});

} // namespace

Result<CommandResult> comparisonOf(const Words& paths, const Options& options, const Progress& progress, Runner& runner)
{
    const auto page = options.value("html");
    if (page)
        TRY(requireNewFile(*page));
    const int repeats = TRY(parseRepeats(options));
    const auto comparison = TRY(compareRuns(paths, repeats, progress, runner));
    if (page && !(std::ofstream(*page) << comparisonPage(comparison) << std::flush))
        return fail("cannot write {}: {}", *page, systemErrorText(errno));
    return CommandResult{options.has("json") ? comparisonJson(comparison) : comparisonText(comparison)};
}

Result<CommandResult> compareCommand(const GlobalOptions& /*global*/, Arguments arguments)
{
    const auto options = TRY(Options::parse(arguments, compareOptions));
    if (options.has("help"))
        return CommandResult{"Usage: toroidctl compare BASELINE FILE... [OPTION]...\n"
                             + describeOptions(compareOptions)};
    if (options.operands().size() < 2)
        return fail("name two .toroid files or more; the first is the baseline");
    ProgressBar bar("comparing");
    return comparisonOf(options.operands(), options, bar.progress(), thisComputer());
}

} // namespace toroid::cli
