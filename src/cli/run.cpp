// SPDX-License-Identifier: GPL-3.0-only

#include "backends/emulated/emulated_backend.h"
#include "backends/history_commands.h"
#include "backends/open/open_backend.h"
#include "backends/recorded/replay_backend.h"
#include "backends/slurm/slurm_backend.h"
#include "base/files.h"
#include "base/shell_words.h"
#include "cli/command_file.h"
#include "cli/slurm.h"
#include "cli/smap.h"
#include "cli/subcommands.h"
#include "cli/wait_for_job.h"
#include "history/file/toroid_file.h"

#include <filesystem>
#include <thread>

namespace toroid::cli {
namespace {

/// Runs several commands with one commit, because waiting for the disk would otherwise take most of their time.
class CommandBatch {
public:
    CommandBatch(Backend& backend, const Caller& caller)
        : m_backend(backend)
        , m_caller(caller)
    {
    }

    [[nodiscard]] bool isFull() const { return m_commandCount >= maxCommands; }
    [[nodiscard]] bool hasFailed() const { return !m_unprinted.succeeded; }

    void run(const Words& words)
    {
        if (const auto refreshed = m_backend.refresh(); !refreshed) {
            fail("toroidctl", refreshed.error());
            return;
        }
        const auto result = m_backend.run(words, m_caller);
        m_unprinted.output += result.output;
        m_unprinted.messages += result.messages;
        m_unprinted.succeeded = result.succeeded;
        m_jobWait = result.jobWait;
        m_repeatAfter = result.repeatAfter;
        ++m_commandCount;
    }

    [[nodiscard]] const std::optional<JobWait>& jobWait() const { return m_jobWait; }
    [[nodiscard]] std::optional<Seconds> repeatAfter() const { return m_repeatAfter; }

    void fail(std::string_view command, const Error& error) { m_unprinted.addError(command, error); }

    /// Commits, prints the output and returns the exit status. If the commit fails, only that error is printed, because
    /// the output would tell the user that the commands had worked.
    int commitAndPrint()
    {
        m_commandCount = 0;
        const auto unprinted = std::exchange(m_unprinted, {});
        const auto committed = m_backend.commit();
        return committed ? show(unprinted) : showError("toroidctl", committed.error());
    }

private:
    static constexpr int maxCommands = 1000;

    Backend& m_backend;
    const Caller& m_caller;
    CommandResult m_unprinted;
    std::optional<JobWait> m_jobWait;
    std::optional<Seconds> m_repeatAfter;
    int m_commandCount = 0;
};

/// Runs one command and commits it. Returns the exit status.
int runSingleCommand(const Words& words, Backend& backend, const Caller& caller)
{
    CommandBatch batch(backend, caller);
    batch.run(words);
    int status = batch.commitAndPrint();
    for (auto pause = batch.repeatAfter(); pause && status == EXIT_SUCCESS; status = batch.commitAndPrint()) {
        std::this_thread::sleep_for(*pause);
        show({"\n"});
        batch.run(words);
    }
    auto* localClient = dynamic_cast<LocalClient*>(&backend);
    const auto& jobWait = batch.jobWait();
    return status == EXIT_SUCCESS && jobWait && localClient != nullptr
               ? waitForJob(words.front(), *jobWait, *localClient, caller)
               : status;
}

/// Runs the commands in a file, up to the first that fails. Returns the exit status.
int runFile(CommandFile& file, Backend& backend, const Caller& caller)
{
    CommandBatch batch(backend, caller);
    // `line` is an error, a line of text, or nothing at the end of the file.
    for (auto line = file.nextLine(); !line || *line; line = file.nextLine()) {
        const auto words = line ? splitWords(line->value_or("")) : tl::make_unexpected(line.error());
        if (!words)
            batch.fail("run", words.error());
        else if (!words->empty())
            batch.run(*words);

        if (batch.hasFailed())
            batch.fail("run", {file.position() + ": stopped here; the lines above have taken effect"});
        if ((batch.hasFailed() || batch.isFull() || file.wouldWait()) && batch.commitAndPrint() != EXIT_SUCCESS)
            return EXIT_FAILURE;
    }
    return batch.commitAndPrint();
}

} // namespace

Result<std::unique_ptr<Backend>> openCluster(const GlobalOptions& global, const Words& command)
{
    if (global.slurm && needsCluster(command))
        return connectTo(*global.slurm, command);
    const auto& path = global.databasePath;
    // With --at, only a bookmark may be written. A command file may set one too, but that is no reason to migrate a
    // file of an older format, as opening it for writing would.
    const bool mayWrite =
        !global.moment || command.front() == "bookmark" || (command.front() == "run" && !hasOlderFormat(path));
    if (existsAndIsNotEmpty(path))
        return openBackend(path, mayWrite ? FileAccess::Write : FileAccess::Read);
    if (const auto config = TRY(loadGivenConfig(global))) {
        // --at is read-only, so the cluster then gets no path and stays in memory.
        return TRY(EmulatedBackend::create({config, wallClock()}, global.moment ? "" : path));
    }
    if (command.front() != "run" && !needsCluster(command))
        return TRY(EmulatedBackend::create(
            {std::make_shared<const ClusterConfig>(ClusterConfig{.slurmVersion = currentSlurmVersion}), wallClock()}));
    if (path.empty())
        return fail("no cluster is named: give --db FILE or --conf DIR, or set TOROID_DB");
    return fail("{}: there is no such file, or it is empty; add --conf DIR to create it", path);
}

Result<int> runOnCluster(const GlobalOptions& global, const Words& command)
{
    const bool runsFile = command.front() == "run";
    if (runsFile && (command.size() != 2 || command.back() == "--help"))
        return show({.output = "Usage: toroidctl [OPTION]... run FILE\n", .succeeded = command.back() == "--help"});
    if (!runsFile && findProgram(command.front(), clusterHistoryPrograms()) == nullptr)
        return fail("there is no command '{}'; --help lists them", excerpt(command.front()));

    // Open the command file first, so that a mistyped name doesn't create the cluster's file.
    auto commandFile = runsFile ? CommandFile::open(command.back()) : CommandFile();
    if (!commandFile)
        return showError("run", commandFile.error());

    const auto smap = parseSmapSettings(command);
    if (smap && smap->display == SmapDisplay::Configure && !global.configPath.empty())
        return designBlocks(global.configPath, *smap);

    const auto currentBackend = TRY(openCluster(global, command));
    ReplayBackend replayBackend(currentBackend->history());
    if (global.moment) {
        const auto time = TRY(withErrorContext("--at", parseMoment(*global.moment, currentBackend->history())));
        TRY(replayBackend.seek(time));
    }
    auto& backend = global.moment ? static_cast<Backend&>(replayBackend) : *currentBackend;

    if (const auto status = smap ? runInteractiveSmap(backend, *smap) : std::nullopt)
        return *status;

    std::error_code ignored;
    Caller caller{actorNamed(global.user), std::filesystem::current_path(ignored), global.configPath};
    if (const auto* slurmBackend = dynamic_cast<const SlurmBackend*>(currentBackend.get()))
        caller.actor = {.name = slurmBackend->connection()->status().site.user, .ownsCluster = true};
    const auto variables = ownEnvironment();
    if (const auto timeFormat = variables.find("SLURM_TIME_FORMAT"); timeFormat != variables.end())
        caller.variables = {*timeFormat};
    if (runsFile)
        return runFile(*commandFile, backend, caller);
    caller.readInput = [] { return readStandardInput(); };
    caller.canWaitForJob = true;
    caller.variables = variables;
    caller.writeOutput = [](const std::string& text) { return show({text}) == EXIT_SUCCESS; };
    const bool isClusterOfEnvironment =
        Spool::of(variableIn(variables, "TOROID_DB")).path() == Spool::of(global.databasePath).path();
    // Inside a job of another cluster, the id in TOROID_JOB would name the wrong job.
    if (isClusterOfEnvironment)
        caller.enclosingJob = variableIn(variables, "TOROID_JOB");
    return runSingleCommand(command, backend, caller);
}

} // namespace toroid::cli
