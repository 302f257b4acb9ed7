// SPDX-License-Identifier: GPL-3.0-only

#include "backends/recorded/importer.h"
#include "cli/progress_bar.h"
#include "cli/subcommands.h"
#include "slurmtext/time_text.h"

#include <nlohmann/json.hpp>

namespace toroid::cli {
namespace {

constexpr auto importOptions = std::to_array<OptionSpec>({
    {"json", 0, "", "print the results as one JSON object"},
    {"help", 0, "", "show this"},
});

constexpr auto jobListOptions = std::to_array<OptionSpec>({
    {"columns", 0, "NAMES", "the columns of a file without a header, as sacct's --format named them"},
    {"map", 0, "FIELD=COLUMN,...", "correct the guess at what columns mean; a column is a heading or a number"},
    {"zone", 0, "NAME", "of times that name none, as in Europe/Paris; this computer's unless given"},
    {"dates", 0, "dmy|mdy", "whether 03/04/2019 has its day or its month first"},
    {"cluster", 0, "NAME", "take only this cluster's rows"},
});

std::string asJson(const ImportSummary& summary)
{
    const nlohmann::ordered_json object{
        {"rows", summary.rows},
        {"added", summary.added},
        {"updated", summary.updated},
        {"skipped", summary.skipped()},
        {"skipped_by_reason", summary.skippedByReason},
        {"jobs", summary.total},
        {"node_events", summary.nodeEvents},
        {"reservations", summary.reservations},
        {"from", unixSeconds(summary.span.from)},
        {"until", unixSeconds(summary.span.until)},
        {"zone", summary.zone},
        {"nodes", summary.machine->computeNodeCount()},
        {"inferred", summary.isInferred},
        {"overfilled_s", summary.overfill.value_or(Overfill()).lasted.count()},
    };
    return object.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

std::string asText(const ImportSummary& summary)
{
    std::string text;
    const auto addRow = [&](std::string_view label, const auto& value) {
        text += fmt::format("{:18}{}\n", label, value);
    };
    addRow("Rows", summary.rows);
    addRow("Skipped", summary.skipped());
    addRow("Jobs added", summary.added);
    addRow("Jobs updated", summary.updated);
    addRow("Jobs in the file", summary.total);
    if (summary.nodeEvents + summary.reservations > 0) {
        addRow("Node events", summary.nodeEvents);
        addRow("Reservations", summary.reservations);
    }
    addRow("History", fmt::format("{} to {}", formatTime(summary.span.from), formatTime(summary.span.until)));
    addRow("Machine", fmt::format("{}, {} nodes{}", summary.machine->name, summary.machine->computeNodeCount(),
                                  summary.isInferred ? " (inferred)" : ""));
    if (!summary.zone.empty())
        addRow("Times read in", summary.zone);
    return text;
}

} // namespace

std::vector<OptionSpec> withJobListOptions(std::span<const OptionSpec> commandOptions)
{
    std::vector allOptions(jobListOptions.begin(), jobListOptions.end());
    allOptions.insert(allOptions.end(), commandOptions.begin(), commandOptions.end());
    return allOptions;
}

Result<ReadingHints> parseReadingHints(const Options& options)
{
    ReadingHints hints{.columns = options.list("columns"),
                       .zone = options.value("zone").value_or(""),
                       .cluster = options.value("cluster").value_or("")};
    hints.mapping = TRY(withErrorContext("--map", parseMapping(options.value("map").value_or(""))));
    if (const auto order = options.value("dates"))
        hints.dateOrder = TRY(withErrorContext("--dates", parseKeyword(dateOrders, *order)));
    return hints;
}

Result<CommandResult> importCommand(const GlobalOptions& global, Arguments arguments)
{
    const auto optionSpecs = withJobListOptions(importOptions);
    const auto options = TRY(Options::parse(arguments, optionSpecs));
    if (options.has("help"))
        return CommandResult{"Usage: toroidctl [--conf DIR] --db FILE import LIST... [OPTION]...\n"
                             + describeOptions(optionSpecs)};
    if (options.operands().empty())
        return fail("name a file of SWF, of CSV, or of what sacct prints");

    ProgressBar bar("importing");
    ImportSetup setup{.files = options.operands(), .path = global.databasePath, .progress = bar.progress()};
    setup.hints = TRY(parseReadingHints(options));
    setup.config = TRY(loadGivenConfig(global));
    const auto summary = TRY(importJobs(setup));

    CommandResult result{options.has("json") ? asJson(summary) : asText(summary)};
    result.addWarnings("import", summary.warnings);
    for (const auto& [reason, count] : summary.skippedByReason)
        result.addWarnings("import", {fmt::format("{} skipped: {}", count, reason)});
    if (summary.overfill)
        result.addWarnings("import", {summary.overfill->text()});
    if (setup.path.empty())
        result.addWarnings("import", {"nothing is stored, as no --db is given"});
    return result;
}

} // namespace toroid::cli
