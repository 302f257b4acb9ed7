// SPDX-License-Identifier: GPL-3.0-only
#include "cli/subcommands.h"
#include "slurmtext/time_text.h"
#include "studies/comparison.h"

#include <cmath>
#include <nlohmann/json.hpp>

namespace toroid::cli {
namespace {

using Run = Comparison::Run;

constexpr auto compareOptions = std::to_array<OptionSpec>({
    {"json", 0, "", "print the results as one JSON object"},
    {"help", 0, "", "show this"},
});

std::string comparisonJson(const Comparison& comparison)
{
    auto runs = nlohmann::ordered_json::array();
    for (const auto& run : comparison.runs) {
        auto users = nlohmann::ordered_json::array();
        for (const auto& change : run.waitChangesByUser)
            users.push_back({{"user", change.user},
                             {"jobs", change.jobs},
                             {"earlier", change.earlier},
                             {"later", change.later},
                             {"mean_wait_change_s", change.meanWaitChangeSeconds}});
        runs.push_back({
            {"file", run.path},
            {"label", run.label},
            {"started", run.started},
            {"mean_wait_s", run.meanWaitSeconds},
            {"median_wait_s", run.medianWait.count()},
            {"p95_wait_s", run.percentile95Wait.count()},
            {"mean_bounded_slowdown", run.meanBoundedSlowdown},
            {"utilization", run.utilization},
            {"fragmentation", run.fragmentation},
            {"energy_j", run.joules},
            {"earlier", run.earlier},
            {"later", run.later},
            {"users", users},
        });
    }
    const nlohmann::ordered_json object{{"from", unixSeconds(comparison.span.from)},
                                        {"until", unixSeconds(comparison.span.until)},
                                        {"jobs", comparison.commonJobs},
                                        {"runs", runs}};
    return object.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

std::string formatAbsoluteSeconds(double seconds)
{
    return formatDuration(Seconds(std::llround(std::abs(seconds))));
}

/// Names the first three users whose mean wait fell (`sign` is -1) or rose (1). The largest changes must come first.
std::string mostAffected(const auto& waitChangesByUser, int sign)
{
    Words names;
    for (const auto& change : waitChangesByUser) {
        if (change.meanWaitChangeSeconds * sign > 0 && names.size() < 3)
            names.push_back(fmt::format("{} {}{}", excerpt(change.user), sign > 0 ? '+' : '-',
                                        formatAbsoluteSeconds(change.meanWaitChangeSeconds)));
    }
    return names.empty() ? "nobody" : joined(names, ", ");
}

std::string comparisonText(const Comparison& comparison)
{
    auto text = fmt::format("From {} to {}; waits are those of the {} jobs that started in every run.\n\n",
                            formatTime(comparison.span.from), formatTime(comparison.span.until), comparison.commonJobs);
    constexpr double joulesPerKwh = 3.6e6;
    constexpr std::size_t minColumnWidth = 12;
    const auto addRow = [&](std::string_view label, const auto& valueOf) {
        text += fmt::format("{:22}", label);
        for (const auto& run : comparison.runs)
            text += fmt::format("  {:>{}}", valueOf(run), std::max(minColumnWidth, excerpt(run.label).size()));
        text += '\n';
    };
    addRow("", [](const Run& run) { return excerpt(run.label); });
    addRow("Jobs started", [](const Run& run) { return run.started; });
    if (comparison.commonJobs > 0) {
        addRow("Mean wait", [](const Run& run) { return formatAbsoluteSeconds(run.meanWaitSeconds); });
        addRow("Median wait", [](const Run& run) { return formatDuration(run.medianWait); });
        addRow("95th percentile wait", [](const Run& run) { return formatDuration(run.percentile95Wait); });
        addRow("Mean bounded slowdown", [](const Run& run) { return fmt::format("{:.3f}", run.meanBoundedSlowdown); });
    }
    addRow("Utilisation", [](const Run& run) { return fmt::format("{:.1f}%", 100 * run.utilization); });
    addRow("Fragmentation", [](const Run& run) { return fmt::format("{:.1f}%", 100 * run.fragmentation); });
    addRow("Energy",
           [](const Run& run) { return run.joules > 0 ? fmt::format("{:.1f} kWh", run.joules / joulesPerKwh) : "-"; });
    addRow("Jobs that wait less", [](const Run& run) { return run.earlier; });
    addRow("Jobs that wait longer", [](const Run& run) { return run.later; });
    for (const auto& run : std::span(comparison.runs).subspan(1)) {
        text += fmt::format("\n{}, by mean wait\n  gains: {}\n  loses: {}\n", excerpt(run.label),
                            mostAffected(run.waitChangesByUser, -1),
                            mostAffected(std::vector(run.waitChangesByUser.rbegin(), run.waitChangesByUser.rend()), 1));
    }
    return text;
}

} // namespace

Result<CommandResult> comparisonOf(const Words& paths, bool asJson)
{
    const auto comparison = TRY(compareRuns(paths));
    return CommandResult{asJson ? comparisonJson(comparison) : comparisonText(comparison)};
}

Result<CommandResult> compareCommand(const GlobalOptions& /*global*/, Arguments arguments)
{
    const auto options = TRY(Options::parse(arguments, compareOptions));
    if (options.has("help"))
        return CommandResult{"Usage: toroidctl compare BASELINE FILE... [OPTION]...\n"
                             + describeOptions(compareOptions)};
    if (options.operands().size() < 2)
        return fail("name two .toroid files or more; the first is the baseline");
    return comparisonOf(options.operands(), options.has("json"));
}

} // namespace toroid::cli
