// SPDX-License-Identifier: GPL-3.0-only
#include "cli/subcommands.h"
#include "commands/launchers/poe.h"
#include "hardware/network/network_request.h"
#include "launch/poe_step.h"
#include "slurmtext/host_list.h"

#include <fcntl.h>

namespace toroid::cli {
namespace {

constexpr const char* peUsage = R"(Usage: toroidctl [--db FILE] pe REQUEST
Serve IBM's poe as its resource manager, on a Local cluster.

  hosts                            print each node of the step, and how many tasks it has
  tasks                            print each task's number, node and switch windows
  network                          print the protocol, mode, adapter and instance of each network table
  spawn NODES DAEMON [ARGUMENT]... run poe's daemon on some of the step's nodes, and wait for it
  connect NODE DAEMON              like spawn, but first write 'started' or an error to descriptor 3
  run PROGRAM [ARGUMENT]...        make a step as the MP_* variables say, and start poe anew within it
)";

std::string hostListing(const PoeStep& step)
{
    std::string text;
    for (const auto& node : step.nodes())
        text += fmt::format("{} {}\n", node, step.tasksOn(node).size());
    return text;
}

std::string taskListing(const PoeStep& step)
{
    std::string text;
    for (const auto& node : step.nodes()) {
        for (const auto& task : step.tasksOn(node))
            text +=
                fmt::format("{} {} {}\n", task.number, node, task.windows.empty() ? "-" : joined(task.windows, ","));
    }
    return text;
}

/// Lists poe's network tables: one for each protocol, adapter and instance. A step that uses IP has no switch windows
/// on any adapter, so its adapter is shown as `-`.
Result<std::string> networkListing(const PoeStep& step)
{
    const auto network = TRY(parseNetwork(variableIn(ownEnvironment(), "SLURM_NETWORK")));
    const auto adapters = step.adapters();
    std::string text;
    for (const auto& protocol : network.protocols.empty() ? Words{"mpi"} : network.protocols) {
        for (const auto& adapter : adapters.empty() ? Words{"-"} : adapters) {
            for (int instance = 0; instance < (adapters.empty() ? 1 : network.instances); ++instance)
                text += fmt::format("{} {} {} {}\n", protocol, network.isUserSpace() ? "US" : "IP", adapter, instance);
        }
    }
    return text;
}

Result<PoeStep> enclosingPoeStep(const GlobalOptions& global)
{
    return PoeStep::of(ownEnvironment(), Spool::of(global.databasePath));
}

/// `arguments` are the nodes, the daemon and its arguments.
Result<int> spawnDaemons(const GlobalOptions& global, Arguments arguments, const std::function<void()>& onStarted)
{
    const auto step = TRY(enclosingPoeStep(global));
    const auto hosts = TRY(expandHosts(arguments.front()));
    return TRY(step.runDaemons(hosts, Words(arguments.begin() + 1, arguments.end()), onStarted)).number();
}

/// libpermapi must return to poe while the daemon runs, so it learns through descriptor 3 whether the daemon has
/// started.
Result<int> connectDaemon(const GlobalOptions& global, Arguments arguments)
{
    constexpr int reportDescriptor = 3;
    if (fcntl(reportDescriptor, F_GETFD) < 0)
        return fail("connect needs descriptor 3 to be open; use spawn instead");
    const auto status = spawnDaemons(global, arguments, [] { std::ignore = writeAll(reportDescriptor, "started\n"); });
    if (!status)
        std::ignore = writeAll(reportDescriptor, status.error().message() + '\n');
    return status.value_or(EXIT_FAILURE);
}

Result<Words> srunCommandForPoe(Arguments program)
{
    auto words = TRY(srunOptionsForPoe(ownEnvironment()));
    words.insert(words.begin(), "srun");
    words.emplace_back("--");
    words.insert(words.end(), program.begin(), program.end());
    return words;
}

} // namespace

Result<int> peCommand(const GlobalOptions& global, Arguments arguments)
{
    const auto request = arguments.empty() ? "" : arguments.front();
    if (request == "run" && arguments.size() > 1)
        return runOnCluster(global, TRY(srunCommandForPoe(arguments.subspan(1))));
    if (request == "spawn" && arguments.size() > 2)
        return spawnDaemons(global, arguments.subspan(1), [] {});
    if (request == "connect" && arguments.size() == 3)
        return connectDaemon(global, arguments.subspan(1));
    if (request == "--help")
        return show({peUsage});
    if (!contains({"hosts", "tasks", "network"}, request) || arguments.size() != 1)
        return show({.messages = peUsage, .succeeded = false});

    const auto step = TRY(enclosingPoeStep(global));
    const auto listing = request == "network" ? TRY(networkListing(step))
                         : request == "tasks" ? taskListing(step)
                                              : hostListing(step);
    return show({listing});
}

} // namespace toroid::cli
