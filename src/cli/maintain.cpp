// SPDX-License-Identifier: GPL-3.0-only
#include "backends/impact_report.h"
#include "base/shell_words.h"
#include "cli/subcommands.h"
#include "forecast/maintenance.h"
#include "launch/signals.h"
#include "slurmtext/host_list.h"

#include <csignal>
#include <nlohmann/json.hpp>

namespace toroid::cli {
namespace {

constexpr auto maintainOptions = std::to_array<OptionSpec>({
    {"reboot", 0, "COUNT", "reboot the nodes, this many at a time, and return each to service"},
    {"reason", 0, "TEXT", "the reason that the nodes show meanwhile; maintenance unless given"},
    {"json", 0, "", "print one JSON object"},
    {"help", 0, "", "show this"},
});

CommandResult listProgress(const Bitset& nodes, Backend& cluster, bool asJson)
{
    const auto& state = cluster.state();
    auto list = nlohmann::ordered_json::array();
    std::vector<Words> lines{{"NODE", "STAGE", "JOBS", "FREE_BY"}};
    for (const auto& [node, stage, jobs, freeAt] : progressOf(nodes, state)) {
        const auto& name = state.config->nodes[node].name;
        lines.push_back({name, std::string(nameOf(stage)), std::to_string(jobs),
                         jobs == 0 ? "now"
                         : freeAt  ? formatTime(*freeAt)
                                   : "unknown"});
        list.push_back({{"node", name},
                        {"stage", nameOf(stage)},
                        {"jobs", jobs},
                        {"free_by", freeAt ? nlohmann::ordered_json(unixSeconds(*freeAt)) : nullptr}});
    }
    const Caller caller;
    Invocation invocation{cluster, caller};
    if (asJson)
        printJson(invocation, {{"nodes", list}});
    else
        printAlignedRows(invocation, lines);
    return {invocation.output};
}

std::string hostListOf(const auto& names)
{
    return sortAndFoldHosts(Words(names.begin(), names.end()));
}

/// Lets time pass: an emulated cluster's clock moves to its next event. Returns false if the wait is over for good.
Result<bool> awaitChange(Backend& cluster, const SignalQueue& stopSignals)
{
    using namespace std::chrono_literals;
    if (!stopSignals.wait({}, cluster.isRunning() ? 1000ms : 0ms).empty())
        return false;
    const auto wake = cluster.nextWake();
    if (!cluster.isRunning() && !wake)
        return false;
    TRY(cluster.tick(std::max(0s, wake.value_or(cluster.state().now) - cluster.state().now)));
    return true;
}

Result<int> rebootInBatches(RollingReboot reboot, Backend& cluster, const Caller& caller,
                            const SignalQueue& stopSignals)
{
    for (bool goesOn = true; goesOn; goesOn = TRY(awaitChange(cluster, stopSignals))) {
        if (const auto command = reboot.nextCommand(cluster.state()); !command.empty()) {
            show({fmt::format("{} {}\n", formatTime(cluster.state().now), quotedLine(command))});
            const auto result = cluster.run(command, caller);
            TRY(cluster.commit());
            if (show(result) != EXIT_SUCCESS)
                break;
            reboot.markSent(cluster.state().now);
        } else if (reboot.isFinished()) {
            break;
        }
    }
    TRY(cluster.commit());
    if (!reboot.finished().empty())
        show({fmt::format("{} Back in service: {}\n", formatTime(cluster.state().now), hostListOf(reboot.finished()))});
    if (!reboot.leftOut().empty())
        showWarnings({"left out, as they are out of service for another reason: " + hostListOf(reboot.leftOut())});
    if (reboot.isFinished())
        return EXIT_SUCCESS;
    return fail("stopped early; not back yet: {}; not begun: {}",
                reboot.underWay().empty() ? "none" : hostListOf(reboot.underWay()),
                reboot.waiting().empty() ? "none" : hostListOf(reboot.waiting()));
}

} // namespace

Result<int> maintainCommand(const GlobalOptions& global, Arguments arguments)
{
    const auto options = TRY(Options::parse(arguments, maintainOptions));
    if (options.has("help"))
        return show(
            {"Usage: toroidctl [OPTION]... maintain [OPTION]... NODES\nShow when nodes will be free, or reboot them in "
             "rolling batches.\n\n"
             + describeOptions(maintainOptions)});
    if (options.operands().size() != 1)
        return fail("give one list of nodes, such as n[1-8] or ALL");
    if (global.moment)
        return fail("it is about the present, so leave out --at");
    if (options.has("reboot") ? options.has("json") : options.has("reason"))
        return fail("--reason goes only with --reboot, and --json only without it");
    // Block the signals before a poller's thread starts, so that it inherits the mask.
    const SignalQueue stopSignals{SIGHUP, SIGINT, SIGTERM};
    const auto cluster = TRY(openCluster(global, {"sinfo"}));
    const auto nodes = TRY(cluster->state().config->nodes.parse(options.operands().front()));
    if (nodes.empty())
        return fail("the list of nodes is empty");
    const auto batch = options.value("reboot");
    if (batch && !cluster->state().config->traits().canRebootNodes)
        return fail("the nodes of this machine can't be rebooted");
    if (!batch)
        return show(listProgress(nodes, *cluster, options.has("json")));
    return rebootInBatches(RollingReboot(nodes, TRY(withErrorContext("--reboot", parseCount(*batch, 1))),
                                         options.value("reason").value_or("maintenance"), cluster->state()),
                           *cluster, {actorNamed(global.user)}, stopSignals);
}

} // namespace toroid::cli
