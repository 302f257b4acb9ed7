// SPDX-License-Identifier: GPL-3.0-only
#include "backends/mode_report.h"

#include "backends/impact_report.h"
#include "hardware/features/mode_balance.h"
#include "history/file/replay.h"
#include "history/queries/mode_history.h"
#include "scheduler/admission/admission.h"
#include "slurmtext/time_text.h"

#include <nlohmann/json.hpp>

namespace toroid {
namespace {

using ModeJson = nlohmann::ordered_json;

constexpr int defaultModeSampleCount = 24;
constexpr int maxModeSampleCount = 10'000;

struct ModeOverview {
    std::vector<ModeBalance> balances;
    std::vector<ModeBalance> shortages;
    ModeSeries series;
};

std::string modesText(const Words& modes)
{
    return modes.empty() ? "(none)" : joined(modes, ",");
}

std::string withAtMostOneDecimal(double amount)
{
    const auto text = fmt::format("{:.1f}", amount);
    return text.ends_with(".0") ? text.substr(0, text.size() - 2) : text;
}

void printModeBalances(Invocation& invocation, const ModeOverview& report)
{
    const auto& state = invocation.state();
    std::vector<Words> rows{{"MODES", "NODES", "IN_SERVICE", "IDLE", "JOBS", "WANTED", "NEEDED", "SHORT"}};
    for (const auto& balance : report.balances)
        rows.push_back({modesText(balance.modes), std::to_string(balance.nodes.count()),
                        std::to_string(balance.nodesInService), std::to_string(balance.idleNodes),
                        std::to_string(balance.demand.jobs), withAtMostOneDecimal(balance.demand.nodes),
                        std::to_string(balance.nodesNeeded), balance.isShort() ? "yes" : "no"});
    printAlignedRows(invocation, rows);
    if (report.shortages.empty()) {
        invocation.printLine("No mode is short.");
        return;
    }
    const auto& worst = report.shortages.front();
    invocation.printLine(fmt::format("The largest shortage is of {}.", modesText(worst.modes)));
    if (const auto nodes = nodesToRebootFor(worst, report.balances, state); !nodes.empty())
        invocation.printLine(fmt::format("Other modes can spare {}.", state.config->nodes.format(nodes)));
}

void printModeSeries(Invocation& invocation, const ModeSeries& series)
{
    const auto combinations = series.modes();
    std::vector<Words> rows{{"NODES/WANTED AT"}};
    std::ranges::transform(combinations, std::back_inserter(rows.front()), modesText);
    rows.front().emplace_back("BOOT_NODE_HOURS");
    for (auto sample : series.samples) {
        auto& row = rows.emplace_back(Words{formatTime(sample.span.until)});
        for (const auto& modes : combinations) {
            const auto [nodes, wantedNodes] = sample.byModes[modes];
            row.push_back(fmt::format("{}/{}", nodes, withAtMostOneDecimal(wantedNodes)));
        }
        row.push_back(withAtMostOneDecimal(fractionalHours(sample.cost.total())));
    }
    printAlignedRows(invocation, rows);
}

void printBootCost(Invocation& invocation, const ModeSeries& series)
{
    const auto cost = series.cost();
    invocation.printLine(fmt::format("Node boots since {}: {}", formatTime(series.span.from), cost.nodeBoots));
    const auto hours = [](Seconds time) { return withAtMostOneDecimal(fractionalHours(time)); };
    std::vector<Words> rows{
        {fmt::format("Node-hours lost ({:.1f}% of all)", 100 * cost.shareOfCapacity()), hours(cost.total())}};
    for (const auto& [modes, time] : cost.intoModes)
        rows.push_back({"  booting into " + modesText(modes), hours(time)});
    rows.push_back({"  booting in the same modes", hours(cost.inSameModes)});
    rows.push_back({"  waiting for a job's other nodes", hours(cost.waiting)});
    printAlignedRows(invocation, rows);
}

ModeJson bootCostJson(const BootCost& cost)
{
    auto intoModes = ModeJson::array();
    for (const auto& [modes, time] : cost.intoModes)
        intoModes.push_back({{"modes", modes}, {"node_hours", fractionalHours(time)}});
    return {{"node_boots", cost.nodeBoots},
            {"node_hours", fractionalHours(cost.total())},
            {"share_of_capacity", cost.shareOfCapacity()},
            {"into_modes", intoModes},
            {"same_modes_node_hours", fractionalHours(cost.inSameModes)},
            {"waiting_node_hours", fractionalHours(cost.waiting)}};
}

ModeJson modeReportJson(const ModeOverview& report, const ClusterState& state)
{
    const auto& nodes = state.config->nodes;
    auto balances = ModeJson::array();
    for (const auto& balance : report.balances)
        balances.push_back({{"modes", balance.modes},
                            {"node_list", nodes.format(balance.nodes)},
                            {"nodes", balance.nodes.count()},
                            {"in_service", balance.nodesInService},
                            {"idle", balance.idleNodes},
                            {"jobs", balance.demand.jobs},
                            {"wanted", balance.demand.nodes},
                            {"needed", balance.nodesNeeded}});
    auto shortages = ModeJson::array();
    for (const auto& shortage : report.shortages)
        shortages.push_back({{"modes", shortage.modes},
                             {"spare_node_list", nodes.format(nodesToRebootFor(shortage, report.balances, state))}});
    auto samples = ModeJson::array();
    for (const auto& sample : report.series.samples) {
        auto counts = ModeJson::array();
        for (const auto& [modes, count] : sample.byModes)
            counts.push_back({{"modes", modes}, {"nodes", count.nodes}, {"wanted", count.wantedNodes}});
        samples.push_back({{"time", unixSeconds(sample.span.until)},
                           {"modes", counts},
                           {"boot_node_hours", fractionalHours(sample.cost.total())}});
    }
    return {{"from", unixSeconds(report.series.span.from)},
            {"until", unixSeconds(report.series.span.until)},
            {"modes", balances},
            {"short", shortages},
            {"history", samples},
            {"boots", bootCostJson(report.series.cost())}};
}

Result<Seconds> modeSampleStep(const Options& options, TimeSpan span)
{
    const auto text = options.value("step");
    if (!text)
        return roundStepFor(span.length(), defaultModeSampleCount);
    const auto step = TRY(withErrorContext("--step", parseDuration(*text)));
    if (step <= Seconds() || span.length() / step > maxModeSampleCount)
        return fail("--step: '{}' gives more than {} rows; choose a longer step or a later --from", excerpt(*text),
                    maxModeSampleCount);
    return step;
}

} // namespace

Result<> printModeReport(Invocation& invocation, const Options& options, Database& history, TimeSpan span)
{
    const auto& state = invocation.state();
    if (options.has("features") || options.has("asap"))
        return fail("--features and --asap need --test-reboot");
    if (state.config->modes.groups.empty())
        return fail("this cluster has no modes, which need NodeFeaturesPlugins; sinfo -o '%N %f' lists its features");
    if (span.from > span.until)
        return fail("--from: {} is after the moment that is shown", formatTime(span.from));
    span.from = std::max(span.from, TRY(recordedSpan(history)).from);
    const auto step = TRY(modeSampleStep(options, span));
    const auto balances = modeBalances(state);
    const ModeOverview report{balances, modeShortages(balances), TRY(ModeHistory().read(history, span, step))};
    if (options.has("json")) {
        printJson(invocation, modeReportJson(report, state));
        return {};
    }
    printModeBalances(invocation, report);
    if (!report.series.samples.empty()) {
        invocation.printLine("");
        printModeSeries(invocation, report.series);
        invocation.printLine("");
        printBootCost(invocation, report.series);
    }
    return {};
}

Result<> printRebootPreview(Invocation& invocation, const Options& options)
{
    if (options.has("from") || options.has("step"))
        return fail("--test-reboot looks ahead, so it takes neither --from nor --step");
    const auto& before = invocation.state();
    const RebootNodes reboot{.nodes = options.value("test-reboot").value_or(""),
                             .features = options.list("features"),
                             .isUrgent = options.has("asap")};
    auto facts = TRY(admit(reboot, {before.config->slurmUser}, before, *Hardware::of(before.config)));
    auto after = before;
    for (auto& fact : facts)
        toroid::apply(after, Event{after.now, std::move(fact)});

    const auto impact = impactForReport(before, after);
    if (options.has("json"))
        printJson(invocation, impactJson(impact, before));
    else
        printImpact(invocation, impact, before);
    return {};
}

} // namespace toroid
