// SPDX-License-Identifier: GPL-3.0-only
#include "backends/local/default_cluster.h"
#include "backends/local/local_server.h"
#include "cli/subcommands.h"
#include "launch/signals.h"

#include <csignal>
#include <fcntl.h>
#include <unistd.h>

namespace toroid::cli {
namespace {

using namespace std::chrono_literals;

constexpr auto serveOptions = std::to_array<OptionSpec>({
    {"detach", 0, "", "go on in the background, once the cluster is ready"},
    {"until-idle", 0, "", "stop when no window is open, and no job runs or could start"},
    {"drive-modes", 0, "", "really run syscfg, capmc, helpers and RebootProgram, as the configuration names them"},
    {"help", 0, "", "show this"},
    // --startup-report must stay last, because it is left out of the help. LocalClient uses it when it starts a server.
    {"startup-report", 0, "", "write a StartupReport record to standard output"},
});

/// With --until-idle, the server stops after being idle this long. The delay gives the client that started the server
/// time to connect.
constexpr auto idleTime = 5s;

/// Forks, and returns a pipe in the child. The parent exits with success when the child writes to that pipe, and with
/// failure if the child closes it first.
Result<Descriptor> forkToBackground()
{
    auto readyPipe = TRY(Pipe::create());
    const pid_t child = fork();
    if (child < 0)
        return systemFailure("cannot go into the background");
    if (child == 0) {
        setsid();
        return std::move(readyPipe.writing);
    }
    std::ignore = std::exchange(readyPipe.writing, {}); // Closes the parent's copy.
    _exit(readSome(readyPipe.reading.number()).empty() ? EXIT_FAILURE : EXIT_SUCCESS);
}

Result<> redirectStreamsAndReportReady(const Descriptor& readyPipe, const Spool& spool)
{
    const auto nullDevice = TRY(Descriptor::open("/dev/null", O_RDWR));
    const auto log = TRY(Descriptor::open(spool.file("log"), O_WRONLY | O_CREAT | O_TRUNC));
    dup2(nullDevice.number(), STDIN_FILENO);
    dup2(nullDevice.number(), STDOUT_FILENO);
    dup2(log.number(), STDERR_FILENO);
    return writeAll(readyPipe.number(), "ready");
}

void serve(LocalServer& server, const SignalQueue& stopSignals, bool untilIdle)
{
    std::string lastError;
    for (auto lastBusyAt = std::chrono::steady_clock::now();
         !untilIdle || std::chrono::steady_clock::now() - lastBusyAt < idleTime;) {
        // Wake at the next full second, because the scheduler's clock has whole seconds.
        const auto now = std::chrono::system_clock::now();
        const auto untilNextSecond =
            std::chrono::ceil<std::chrono::milliseconds>(std::chrono::floor<Seconds>(now) + 1s - now);
        if (!stopSignals.wait(server.descriptors(), untilNextSecond).empty())
            return;
        const auto processed = server.processEvents();
        const auto error = processed ? "" : processed.error().message();
        if (std::exchange(lastError, error) != error && !processed)
            showError("serve", processed.error());
        if (!server.isIdle())
            lastBusyAt = std::chrono::steady_clock::now();
    }
}

} // namespace

Result<int> serveCommand(const GlobalOptions& global, Arguments arguments)
{
    const auto options = TRY(Options::parse(arguments, serveOptions));
    if (options.has("help"))
        return show({"Usage: toroidctl [--db FILE] [--conf DIR] serve [OPTION]...\nRun jobs on this computer.\n\n"
                     + describeOptions(std::span(serveOptions).first(serveOptions.size() - 1))});
    TRY(options.refuseOperands());
    const auto path = global.databasePath.empty() ? TRY(defaultLocalFile()) : global.databasePath;
    // Fork before opening the file, because an SQLite connection must not cross a fork.
    const auto readyPipe = options.has("detach") ? TRY(forkToBackground()) : Descriptor();
    const SignalQueue stopSignals{SIGHUP, SIGINT, SIGTERM};
    std::ignore = std::signal(SIGPIPE, SIG_IGN);

    Words warnings;
    auto started = LocalServer::start({path, global.configPath, options.has("drive-modes")}, warnings);
    if (options.has("startup-report"))
        show({encodeRecord(StartupReport{warnings, started ? "" : started.error().message()})});
    const auto server = TRY(std::move(started));
    CommandResult result;
    result.addWarnings("serve", warnings);
    show(result);
    if (readyPipe)
        TRY(redirectStreamsAndReportReady(readyPipe, Spool::of(path)));
    serve(*server, stopSignals, options.has("until-idle"));
    return EXIT_SUCCESS;
}

} // namespace toroid::cli
