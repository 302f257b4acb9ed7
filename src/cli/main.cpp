// SPDX-License-Identifier: GPL-3.0-only
#include "backends/history_commands.h"
#include "backends/slurm/live_rules.h"
#include "cli/slurm.h"
#include "cli/subcommands.h"
#include "launch/job_supervisor.h"
#include "studies/array/array_task.h"

#include <filesystem>

namespace toroid::cli {
namespace {

constexpr auto programOptions = std::to_array<OptionSpec>({
    {"conf", 0, "DIR", "folder with slurm.conf; creates --db if that is missing"},
    {"db", 0, "FILE", "the cluster's .toroid file (default: $TOROID_DB)"},
    {"at", 0, "TIME", "look at this moment: ISO 8601, +SECONDS from the start, or a bookmark"},
    {"user", 0, "NAME", "act as this user"},
    {"slurm", 0, "[SSH_HOST]", "a real Slurm cluster, here or over ssh"},
    {"slurm-bin", 0, "DIR", "where its commands are, if not on the PATH"},
    {"version", 'V', "", "print the version"},
    {"help", 'h', "", "show this"},
});

/// Adapts a subcommand that returns its output to one that prints it.
template <auto command>
Result<int> runAndPrint(const GlobalOptions& global, Arguments arguments)
{
    return show(TRY(command(global, arguments)));
}

struct Subcommand {
    std::string_view name;
    std::string_view summary;
    /// Null for the subcommand `run FILE`, which goes to runOnCluster() as Slurm's commands do.
    Result<int> (*run)(const GlobalOptions&, Arguments) = nullptr;
};

/// The commands that only toroidctl has, in the order of its help.
constexpr auto subcommands = std::to_array<Subcommand>({
    {"backtest", "Check how well an unchanged fork repeats a real history", runAndPrint<backtestCommand>},
    {"capmc_resume", "Boot a Cray's nodes into modes, with capmc", capmcResumeCommand},
    {"capmc_suspend", "Power a Cray's nodes off, with capmc", capmcSuspendCommand},
    {"check", "Report all that is wrong with a configuration", checkCommand},
    {"compare", "Set the results of runs side by side", runAndPrint<compareCommand>},
    {"fork", "Make an emulated cluster from a moment, to try a change", runAndPrint<forkCommand>},
    {"import", "Store recorded jobs as they happened", runAndPrint<importCommand>},
    {"maintain", "Show when nodes will be free, or reboot them in batches", maintainCommand},
    {"pe", "Serve IBM's poe as its resource manager", peCommand},
    {"record", "Record a real cluster, with --slurm", recordCommand},
    {"run", "Run a file of commands, one a line; - is standard input"},
    {"serve", "Run jobs on this computer", serveCommand},
    {"simulate", "Schedule a trace anew", runAndPrint<simulateCommand>},
    {"sweep", "Fork and run once for each value of a setting, and compare", runAndPrint<sweepCommand>},
    {"topology", "Print a node's line for slurm.conf, from hwloc", topologyCommand},
    {"tune", "Search for better scheduler settings, and prove them", runAndPrint<tuneCommand>},
});

std::string usage()
{
    auto text =
        "Usage: toroidctl [OPTION]... COMMAND [ARGUMENT]...\n\n" + describeOptions(programOptions) + "\nCommands:\n";
    for (const auto& program : programs())
        text += program.name == "help" ? "" : fmt::format("  {:13} {}\n", program.name, program.summary);
    for (const auto& program : clusterHistoryPrograms())
        text += fmt::format("  {:13} {}\n", program.name, program.summary);
    for (const auto& subcommand : subcommands)
        text += fmt::format("  {:13} {}\n", subcommand.name, subcommand.summary);
    return text + "Each takes --help.\n";
}

Result<int> dispatch(const GlobalOptions& global, const Words& command)
{
    if (global.moment && contains({"import", "record", "serve", "simulate"}, command.front()))
        return fail("--at is read-only, and {} writes; leave --at out", command.front());
    if (global.slurm && isSlurmCommand(command))
        return runSlurmCommand(*global.slurm, command);
    if (command.front() == jobSupervisorCommand && command.size() == 2)
        return jobSupervisorMain(command.back());
    if (command.front() == arrayTaskCommand && command.size() == 3) {
        TRY(workAsArrayTask(command[1], command[2]));
        return EXIT_SUCCESS;
    }
    for (const auto& subcommand : subcommands) {
        if (command.front() != subcommand.name || subcommand.run == nullptr)
            continue;
        const auto status = subcommand.run(global, Arguments(command).subspan(1));
        return status ? *status : showError(subcommand.name, status.error());
    }
    return runOnCluster(global, command);
}

Result<int> toroidctl(Words words)
{
    // When run through a link named after a Slurm command, all arguments belong to that command.
    words.front() = std::filesystem::path(words.front()).filename();
    const bool isRunThroughLink =
        findProgram(words.front()) != nullptr || contains({"capmc_resume", "capmc_suspend"}, words.front());
    const auto arguments = Arguments(words).subspan(isRunThroughLink ? 0 : 1);
    const auto options = TRY(Options::parse(arguments, programOptions, Operands::EndOptions));
    const auto& command = options.operands();
    if (options.has("version"))
        return show({"toroidctl " TOROID_VERSION "\n"});
    if (options.has("help") || command == Words{"help"})
        return show({usage()});
    if (command.empty())
        return show({.messages = usage(), .succeeded = false});

    GlobalOptions global{
        .configPath = options.value("conf").value_or(""),
        .databasePath = options.value("db").value_or(variableIn(ownEnvironment(), "TOROID_DB")),
        .moment = options.value("at"),
        .user = options.value("user").value_or(""),
        .slurmCommandFolder = options.value("slurm-bin").value_or(""),
    };
    if (const auto host = options.value("slurm")) {
        global.slurm = {*host, global.slurmCommandFolder};
        TRY(checkSlurmOptions(global, command));
    }
    return dispatch(global, command);
}

} // namespace
} // namespace toroid::cli

int main(int argc, char** argv)
{
    using namespace toroid;
    try {
        const auto status = cli::toroidctl(Words(argv, argv + argc));
        return status ? *status : cli::showError("toroidctl", status.error());
    } catch (const std::bad_alloc&) {
        return cli::showError("toroidctl", {"there is not enough memory for this"});
    } catch (const std::exception& exception) {
        return cli::showError("toroidctl", {exception.what()});
    }
}
