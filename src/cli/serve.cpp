// SPDX-License-Identifier: GPL-3.0-only
#include "cli/serve.h"

#include "backends/local/home.h"
#include "backends/local/local_owner.h"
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
});

/// Long enough for whoever started it to come.
constexpr auto idleTime = 5s;

/// Returns only in the new process, with what lets the old one go. That one ends as this one does, if it ends first.
Result<Descriptor> forkToBackground()
{
    auto ready = TRY(Pipe::create());
    const pid_t child = fork();
    if (child < 0)
        return systemFailure("cannot go into the background");
    if (child == 0) {
        setsid();
        return std::move(ready.writing);
    }
    std::ignore = std::exchange(ready.writing, {});
    _exit(readSome(ready.reading.number()).empty() ? EXIT_FAILURE : EXIT_SUCCESS);
}

Result<> leaveTerminal(const Descriptor& ready, const Spool& spool)
{
    const auto nothing = TRY(Descriptor::open("/dev/null", O_RDWR));
    const auto log = TRY(Descriptor::open(spool.file("log"), O_WRONLY | O_CREAT | O_TRUNC));
    dup2(nothing.number(), STDIN_FILENO);
    dup2(nothing.number(), STDOUT_FILENO);
    dup2(log.number(), STDERR_FILENO);
    return writeAll(ready.number(), "ready");
}

void serve(LocalOwner& owner, const SignalQueue& stops, bool untilIdle)
{
    std::string lastError;
    for (auto busyAt = std::chrono::steady_clock::now();
         !untilIdle || std::chrono::steady_clock::now() - busyAt < idleTime;) {
        // The scheduler's clock has whole seconds.
        const auto now = std::chrono::system_clock::now();
        const auto untilNext =
            std::chrono::ceil<std::chrono::milliseconds>(std::chrono::floor<Seconds>(now) + 1s - now);
        if (!stops.wait(owner.descriptors(), untilNext).empty())
            return;
        const auto worked = owner.work();
        const auto error = worked ? "" : worked.error().message();
        if (std::exchange(lastError, error) != error && !worked)
            showError("serve", worked.error());
        if (!owner.isIdle())
            busyAt = std::chrono::steady_clock::now();
    }
}

Result<int> run(const GlobalOptions& global, Arguments arguments)
{
    const auto options = TRY(Options::parse(arguments, serveOptions));
    if (options.has("help"))
        return show({"Usage: toroidctl [--db FILE] [--conf DIR] serve [OPTION]...\nRun jobs on this computer.\n\n"
                     + describeOptions(serveOptions)});
    TRY(options.refuseOperands());
    const auto path = global.databasePath.empty() ? TRY(usualLocalFile()) : global.databasePath;
    // First, as a connection to SQLite must not cross a fork.
    const auto ready = options.has("detach") ? TRY(forkToBackground()) : Descriptor();
    const SignalQueue stops{SIGHUP, SIGINT, SIGTERM};
    std::ignore = std::signal(SIGPIPE, SIG_IGN);

    CommandResult transcript;
    Words warnings;
    const auto owner = TRY(LocalOwner::start({path, global.configPath, options.has("drive-modes")}, warnings));
    transcript.addWarnings("serve", warnings);
    show(transcript);
    if (ready)
        TRY(leaveTerminal(ready, Spool::of(path)));
    serve(*owner, stops, options.has("until-idle"));
    return EXIT_SUCCESS;
}

} // namespace

int serveCommand(const GlobalOptions& global, Arguments arguments)
{
    const auto status = run(global, arguments);
    return status ? *status : showError("serve", status.error());
}

} // namespace toroid::cli
