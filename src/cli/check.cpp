// SPDX-License-Identifier: GPL-3.0-only
#include "config/check.h"
#include "backends/open/open_backend.h"
#include "cli/subcommands.h"

#include <nlohmann/json.hpp>

namespace toroid::cli {
namespace {

using Severity = Finding::Severity;

constexpr auto checkOptions = std::to_array<OptionSpec>({
    {"all", 'a', "", "also list the ignored settings that change no schedule"},
    {"json", 0, "", "print the findings as one JSON object"},
    {"help", 'h', "", "show this"},
});

constexpr auto severities = std::to_array<Keyword<Severity>>({
    {Severity::Error, "error"},
    {Severity::Warning, "warning"},
    {Severity::Advice, "advice"},
    {Severity::NotModelled, "not_modelled"},
    {Severity::Harmless, "not_modelled"},
});

Result<std::vector<Finding>> collectFindings(const GlobalOptions& global)
{
    if (!global.configPath.empty())
        return checkConfig(global.configPath);
    if (global.databasePath.empty())
        return fail("no configuration is named: give --conf DIR or --db FILE");
    if (global.moment)
        return fail("--at does not apply: the configuration that is checked is the file's latest");
    const auto cluster = TRY(openBackend(global.databasePath, FileAccess::Read));
    const auto& files = cluster->state().config->files;
    if (files.empty())
        return fail("{} holds no configuration files: its machine came from a trace", global.databasePath);
    return checkConfig(files, cluster->state().config->slurmVersion);
}

std::ptrdiff_t countOf(const std::vector<Finding>& findings, Severity severity)
{
    return std::ranges::count(findings, severity, &Finding::severity);
}

std::string asJson(const std::vector<Finding>& findings)
{
    using Json = nlohmann::ordered_json;
    Json report{{"errors", countOf(findings, Severity::Error)},
                {"warnings", countOf(findings, Severity::Warning)},
                {"findings", Json::array()}};
    for (const auto& finding : findings) {
        report["findings"].push_back({{"severity", keywordFor(severities, finding.severity)},
                                      {"file", finding.where.file},
                                      {"line", finding.where.line > 0 ? Json(finding.where.line) : Json()},
                                      {"message", finding.message},
                                      {"suggestion", finding.suggestion}});
        if (finding.severity == Severity::NotModelled || finding.severity == Severity::Harmless)
            report["findings"].back()["changes_schedule"] = finding.severity == Severity::NotModelled;
    }
    return report.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string formatFindings(const std::vector<Finding>& findings, Severity severity, std::string_view label)
{
    std::string lines;
    for (const auto& finding : findings) {
        if (finding.severity == severity)
            lines += fmt::format("{}: {}\n", label, finding.text());
    }
    return lines;
}

std::string summaryOf(const std::vector<Finding>& findings)
{
    const auto countWithNoun = [&](Severity severity, std::string_view singular, std::string_view plural) {
        const auto count = countOf(findings, severity);
        return fmt::format("{} {}", count, count == 1 ? singular : plural);
    };
    const auto harmless = countOf(findings, Severity::Harmless) == 0
                              ? ""
                              : fmt::format(", and {} no schedule (--all lists {})",
                                            countWithNoun(Severity::Harmless, "more that changes", "more that change"),
                                            countOf(findings, Severity::Harmless) == 1 ? "it" : "them");
    return fmt::format("{}, {}, {}, {} not modelled{}\n", countWithNoun(Severity::Error, "error", "errors"),
                       countWithNoun(Severity::Warning, "warning", "warnings"),
                       countWithNoun(Severity::Advice, "piece of advice", "pieces of advice"),
                       countWithNoun(Severity::NotModelled, "setting", "settings"), harmless);
}

} // namespace

Result<int> checkCommand(const GlobalOptions& global, Arguments arguments)
{
    const auto options = TRY(Options::parse(arguments, checkOptions));
    if (options.has("help"))
        return show(
            {"Usage: toroidctl {--conf DIR | --db FILE} check [OPTION]...\n\n" + describeOptions(checkOptions)});
    if (!options.operands().empty())
        return fail("check takes no operands; write toroidctl --conf {} check", excerpt(options.operands().front()));

    auto findings = TRY(collectFindings(global));
    const bool isValid = countOf(findings, Severity::Error) == 0;
    if (options.has("json"))
        return show({.output = asJson(findings), .succeeded = isValid});
    sortByImportance(findings);
    // Print the most serious kinds last, where a terminal still shows them.
    const int status = show({
        .output = (options.has("all") ? formatFindings(findings, Severity::Harmless, "ignored") : "")
                  + formatFindings(findings, Severity::Advice, "advice")
                  + formatFindings(findings, Severity::NotModelled, "not modelled"),
        .messages = formatFindings(findings, Severity::Warning, "check: warning")
                    + formatFindings(findings, Severity::Error, "check: error"),
    });
    return show({.output = summaryOf(findings), .succeeded = isValid && status == EXIT_SUCCESS});
}

} // namespace toroid::cli
