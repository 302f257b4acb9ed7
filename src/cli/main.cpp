// SPDX-License-Identifier: GPL-3.0-only
#include "backends/emulated/emulated_backend.h"
#include "backends/history_commands.h"
#include "backends/open/open_backend.h"
#include "backends/recorded/replay_backend.h"
#include "backends/slurm/slurm_backend.h"
#include "base/files.h"
#include "cli/check.h"
#include "cli/compare.h"
#include "cli/fork.h"
#include "cli/import.h"
#include "cli/pe.h"
#include "cli/run.h"
#include "cli/serve.h"
#include "cli/simulate.h"
#include "cli/slurm.h"
#include "cli/topology.h"
#include "history/file/toroid_file.h"
#include "launch/job_supervisor.h"

#include <filesystem>
#include <iostream>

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

/// The commands that make or read files by themselves.
using FileCommand = Result<CommandResult> (*)(const GlobalOptions&, Arguments);
constexpr auto fileCommands = std::to_array<Keyword<FileCommand>>({
    {compareCommand, "compare"},
    {forkCommand, "fork"},
    {importCommand, "import"},
    {simulateCommand, "simulate"},
    {sweepCommand, "sweep"},
});

std::string usage()
{
    auto text =
        "Usage: toroidctl [OPTION]... COMMAND [ARGUMENT]...\n\n" + describeOptions(programOptions) + "\nCommands:\n";
    for (const auto& program : programs())
        text += program.name == "help" ? "" : fmt::format("  {:10} {}\n", program.name, program.summary);
    for (const auto& program : historyPrograms())
        text += fmt::format("  {:10} {}\n", program.name, program.summary);
    return text
           + "  check      Report all that is wrong with a configuration\n"
             "  compare    Set the results of runs side by side\n"
             "  fork       Make an emulated cluster from a moment, to try a change\n"
             "  import     Store recorded jobs as they happened\n"
             "  pe         Serve IBM's poe as its resource manager\n"
             "  record     Record a real cluster, with --slurm\n"
             "  run        Run a file of commands, one a line; - is standard input\n"
             "  serve      Run jobs on this computer\n"
             "  simulate   Schedule a trace anew\n"
             "  sweep      Fork and run once for each value of a setting, and compare\n"
             "  topology   Print a node's line for slurm.conf, from hwloc\n"
             "Each takes --help.\n";
}

Result<std::unique_ptr<Backend>> openCluster(const GlobalOptions& global, const Words& command)
{
    if (global.slurm && needsCluster(command))
        return connectTo(*global.slurm);
    const auto& path = global.databasePath;
    // Naming a moment is all that may be written with --at.
    const bool mayWrite =
        !global.moment || command.front() == "bookmark" || (command.front() == "run" && !hasOlderFormat(path));
    if (!path.empty() && holdsData(path))
        return openBackend(path, mayWrite ? FileAccess::Write : FileAccess::Read);
    if (const auto config = TRY(configIn(global))) {
        // --at is read-only, so it creates nothing.
        return TRY(EmulatedBackend::create({config, wallClock()}, global.moment ? "" : path));
    }
    if (command.front() != "run" && !needsCluster(command))
        return TRY(EmulatedBackend::create({std::make_shared<const ClusterConfig>(), wallClock()}));
    if (path.empty())
        return fail("no cluster is named: give --db FILE or --conf DIR, or set TOROID_DB");
    return fail("{}: there is no such file, or it is empty; add --conf DIR to create it", path);
}

Result<int> runOnCluster(const GlobalOptions& global, const Words& command)
{
    const bool runsFile = command.front() == "run";
    if (runsFile && (command.size() != 2 || command.back() == "--help"))
        return show({.output = "Usage: toroidctl [OPTION]... run FILE\n", .succeeded = command.back() == "--help"});
    if (!runsFile && findProgram(command.front(), historyPrograms()) == nullptr)
        return fail("there is no command '{}'; --help lists them", excerpt(command.front()));

    // Before the cluster, whose file a mistyped name must not create.
    auto commandFile = runsFile ? CommandFile::open(command.back()) : CommandFile();
    if (!commandFile)
        return showError("run", commandFile.error());

    const auto present = TRY(openCluster(global, command));
    ReplayBackend past(present->history());
    if (global.moment) {
        const auto time = TRY(within("--at", parseMoment(*global.moment, present->history())));
        TRY(past.seek(time));
    }
    auto& backend = global.moment ? static_cast<Backend&>(past) : *present;

    std::error_code ignored;
    Caller caller{actorNamed(global.user), std::filesystem::current_path(ignored), global.configPath};
    if (const auto* live = dynamic_cast<const SlurmBackend*>(present.get()))
        caller.actor = {live->connection()->status().site.user, true};
    if (runsFile)
        return runFile(*commandFile, backend, caller);
    caller.readInput = [] { return readStandardInput(); };
    caller.canAttend = true;
    if (const auto variables = ownEnvironment();
        Spool::of(variableIn(variables, "TOROID_DB")).path() == Spool::of(global.databasePath).path())
        caller.enclosingJob = variableIn(variables, "TOROID_JOB");
    return runOne(command, backend, caller);
}

Result<int> dispatch(const GlobalOptions& global, const Words& command)
{
    if (global.moment && contains({"import", "record", "serve", "simulate"}, command.front()))
        return fail("--at is read-only, and {} writes; leave --at out", command.front());
    if (global.slurm && isSlurmCommand(command))
        return relay(*global.slurm, command);
    if (command.front() == "record")
        return recordCommand(global, Arguments(command).subspan(1));
    if (command.front() == "check")
        return checkCommand(global, Arguments(command).subspan(1));
    if (command.front() == "pe")
        return peCommand(global, Arguments(command).subspan(1), runOnCluster);
    if (command.front() == "serve")
        return serveCommand(global, Arguments(command).subspan(1));
    if (command.front() == "shepherd" && command.size() == 2)
        return jobSupervisorMain(command.back());
    for (const auto& [run, name] : fileCommands) {
        if (command.front() != name)
            continue;
        const auto transcript = run(global, Arguments(command).subspan(1));
        return transcript ? show(*transcript) : showError(name, transcript.error());
    }
    if (command.front() == "topology")
        return topologyCommand(Arguments(command).subspan(1));
    return runOnCluster(global, command);
}

Result<int> toroidctl(Words words)
{
    // Linked under a Slurm command's name, all arguments are that command's.
    words.front() = std::filesystem::path(words.front()).filename();
    const auto arguments = Arguments(words).subspan(findProgram(words.front()) != nullptr ? 0 : 1);
    const auto options = TRY(Options::parse(arguments, programOptions, Operands::EndOptions));
    const auto& command = options.operands();
    if (options.has("version"))
        return show({"toroidctl " TOROID_VERSION "\n"});
    if (options.has("help") || command == Words{"help"})
        return show({usage()});
    if (command.empty())
        return show({.messages = usage(), .succeeded = false});

    const char* defaultDatabase = std::getenv("TOROID_DB"); // NOLINT(concurrency-mt-unsafe): there is one thread
    GlobalOptions global{
        .configPath = options.value("conf").value_or(""),
        .databasePath = options.value("db").value_or(defaultDatabase != nullptr ? defaultDatabase : ""),
        .moment = options.value("at"),
        .user = options.value("user").value_or(""),
    };
    if (const auto host = options.value("slurm")) {
        global.slurm = {*host, options.value("slurm-bin").value_or("")};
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
