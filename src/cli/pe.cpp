// SPDX-License-Identifier: GPL-3.0-only
#include "cli/subcommands.h"
#include "commands/launchers/poe.h"
#include "launch/poe_step.h"
#include "slurmtext/host_list.h"

namespace toroid::cli {
namespace {

constexpr const char* peUsage = R"(Usage: toroidctl [--db FILE] pe REQUEST
Serve IBM's poe as its resource manager, on a Local cluster.

  hosts                            print each node of the step, and how many tasks it has
  tasks                            print each task's number, node and switch windows
  spawn NODES DAEMON [ARGUMENT]... run poe's daemon on some of the step's nodes, and wait for it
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

Result<Words> srunLine(Arguments program)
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
        return runOnCluster(global, TRY(srunLine(arguments.subspan(1))));
    const bool isListRequest = (request == "hosts" || request == "tasks") && arguments.size() == 1;
    if (request == "--help")
        return show({peUsage});
    if (!isListRequest && (request != "spawn" || arguments.size() < 3))
        return show({.messages = peUsage, .succeeded = false});

    const auto step = TRY(PoeStep::of(ownEnvironment(), Spool::of(global.databasePath)));
    if (isListRequest)
        return show({request == "tasks" ? taskListing(step) : hostListing(step)});
    const auto hosts = TRY(expandHosts(arguments[1]));
    return TRY(step.runDaemons(hosts, Words(arguments.begin() + 2, arguments.end()))).number();
}

} // namespace toroid::cli
