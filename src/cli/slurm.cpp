// SPDX-License-Identifier: GPL-3.0-only
#include "cli/slurm.h"

#include "backends/attention.h"
#include "backends/history_commands.h"
#include "backends/slurm/fetched_past.h"
#include "backends/slurm/slurm_backend.h"
#include "cli/progress_bar.h"
#include "cli/subcommands.h"
#include "history/file/toroid_file.h"
#include "history/queries/usage_report.h"
#include "launch/signals.h"
#include "slurmtext/time_text.h"

#include <csignal>
#include <poll.h>
#include <termios.h>
#include <unistd.h>

namespace toroid::cli {
namespace {

using namespace std::chrono_literals;

constexpr auto recordOptions = std::to_array<OptionSpec>({
    {"once", 0, "", "poll once, and stop"},
    {"since", 0, "TIME", "begin a new file with what slurmdbd knows from then on, as in 2024-01-01 or now-90days"},
    {"interval", 0, "DURATION", "the pause between polls; 10s unless given"},
    {"help", 0, "", "show this"},
});

/// Whether this process is in the foreground. A background process would be stopped if it read the terminal.
bool canAskUser()
{
    return tcgetpgrp(STDIN_FILENO) == getpgrp();
}

/// Whether the user has pressed Enter. It discards all pending input, so that several lines count as one answer.
bool userHasAnswered()
{
    pollfd input{STDIN_FILENO, POLLIN};
    return canAskUser() && poll(&input, 1, 0) > 0 && tcflush(STDIN_FILENO, TCIFLUSH) == 0;
}

/// Prints the connection's status and errors only when they change, because `record` may run for days.
class StatusReporter {
public:
    void report(const SlurmStatus& status, const Result<>& recorded)
    {
        CommandResult result;
        if (const auto contact = contactIn(status); std::exchange(m_contact, contact) != contact)
            result.addWarnings("record", {describe(status)});
        if (std::exchange(m_rowErrors, status.site.rowErrors) != status.site.rowErrors)
            result.addWarnings("record", m_rowErrors);
        if (const auto error = recorded ? "" : recorded.error().message();
            std::exchange(m_error, error) != error && !recorded)
            result.addError("record", recorded.error());
        show(result);
    }

    /// Makes the next report() print the connection's status, even if it hasn't changed.
    void forgetLastStatus() { m_contact.reset(); }

private:
    enum class Contact : std::uint8_t { Connected, Lost, Refused };

    static Contact contactIn(const SlurmStatus& status)
    {
        return status.isRefused() ? Contact::Refused : status.isConnected() ? Contact::Connected : Contact::Lost;
    }

    static std::string describe(const SlurmStatus& status)
    {
        if (status.isConnected())
            return "the cluster answers again";
        if (!status.isRefused())
            return "the cluster can't be reached, and is tried again: " + status.pollError;
        auto text = status.pollError + "\nIt is not tried again, as that can get an account banned.";
        if (status.login == SshLogin::AwaitsUsersConnection)
            text += fmt::format(" Log in with ssh -M {}, and the recording goes on.", status.host);
        return canAskUser() ? text + " Press Enter to try once more." : text;
    }

    std::optional<Contact> m_contact = Contact::Connected;
    Words m_rowErrors;
    std::string m_error;
};

/// An existing recording is only continued, so that the same command can start it again.
Result<> fetchPastIntoNewFile(SlurmLink& link, const std::string& path, const std::string& sinceText)
{
    const auto since = TRY(withErrorContext("--since", parseTime(sinceText, wallClock())));
    if (existsAndIsNotEmpty(path)) {
        showWarnings({path + " exists, so nothing is fetched; its recording goes on"});
        return {};
    }
    ProgressBar bar("fetching");
    showWarnings(TRY(fetchPast(link, path, since, bar.progress())));
    return {};
}

/// Returns from when on a command needs the past, which slurmdbd then supplies.
Result<std::optional<Time>> pastNeededBy(const Words& command)
{
    const bool isReport = !command.empty() && command.front() == "report";
    if (!isReport && (command.empty() || command.front() != "attention"))
        return std::nullopt;
    const auto options =
        TRY(parseArguments(*findProgram(command.front(), clusterHistoryPrograms()), Arguments(command).subspan(1)));
    const auto now = wallClock();
    const auto timeOf = [&](const char* name) -> Result<std::optional<Time>> {
        const auto text = options.value(name);
        return text ? std::optional(
                          TRY(withErrorContext(fmt::format("--{}", name), parseTime(*text, now, DayOfBareTime::Today))))
                    : std::nullopt;
    };
    if (!isReport)
        return std::min(now - usualLookBack, TRY(timeOf("since")).value_or(now));
    const auto from = TRY(timeOf("from"));
    if (!from)
        return fail("a report on a real cluster needs --from, such as --from now-7days");
    return periodBefore({*from, std::max(*from, std::min(now, TRY(timeOf("until")).value_or(now)))}).from - 1min;
}

} // namespace

Result<int> recordCommand(const GlobalOptions& global, Arguments arguments)
{
    const auto options = TRY(Options::parse(arguments, recordOptions));
    if (options.has("help"))
        return show({"Usage: toroidctl --slurm[=SSH_HOST] --db FILE record [OPTION]...\nRecord a real cluster until a "
                     "signal comes.\n\n"
                     + describeOptions(recordOptions)});
    TRY(options.refuseOperands());
    if (!global.slurm || global.databasePath.empty())
        return fail("give the cluster and the file: toroidctl --slurm[=SSH_HOST] --db FILE record");
    const auto text = options.value("interval");
    const auto interval =
        text ? TRY(withErrorContext("--interval", parseDuration(*text))) : PollInterval::defaultInterval;
    if (interval < 1s || interval > 24h)
        return fail("--interval: give from a second to a day");

    const auto link = std::make_shared<SlurmLink>(*global.slurm);
    if (const auto since = options.value("since"))
        TRY(fetchPastIntoNewFile(*link, global.databasePath, *since));

    // Block the signals before the poller's thread starts, so that it inherits the mask.
    const SignalQueue stopSignals{SIGHUP, SIGINT, SIGTERM};
    const auto cluster = TRY(SlurmBackend::connect(link, global.databasePath, interval));
    auto& connection = *cluster->connection();
    StatusReporter reporter;
    reporter.report(connection.status(), {});
    while (!options.has("once") && stopSignals.wait({}, 500ms).empty()) {
        if (userHasAnswered() && connection.status().isRefused()) {
            reporter.forgetLastStatus();
            connection.pollNow();
        }
        if (!connection.hasUpdates())
            continue;
        const auto recorded = cluster->refresh();
        const auto status = connection.status();
        reporter.report(status, recorded);
        if (status.login == SshLogin::Refused && !canAskUser()) {
            TRY(cluster->refresh());
            return fail("the recording has stopped; start it again once you can log in");
        }
    }
    TRY(cluster->refresh());
    return EXIT_SUCCESS;
}

Result<> checkSlurmOptions(const GlobalOptions& global, const Words& command)
{
    const auto& name = command.front();
    const bool isForkCommand = name == "fork" || name == "sweep";
    if (!global.user.empty())
        return fail("--user doesn't apply to --slurm: a real cluster knows you by your login");
    const bool needsRecording =
        findProgram(name) == nullptr && findProgram(name, clusterHistoryPrograms()) != nullptr
        && !contains({"attention", "extract", "inspect", "limits", "preview", "report", "resources"}, name);
    if (global.moment || needsRecording || name == "backtest" || name == "tune")
        return fail("{} looks into a recording; leave out --slurm, and name the file with --db",
                    global.moment ? "--at" : name);
    if (!global.configPath.empty() && !isForkCommand)
        return fail("--conf doesn't apply to --slurm: a real cluster has its own configuration");
    if (contains({"capmc_resume", "capmc_suspend", "check", "compare", "import", "pe", "serve", "simulate", "topology"},
                 name))
        return fail("{} has nothing to do with a real cluster; leave out --slurm", name);
    return {};
}

Result<std::unique_ptr<Backend>> connectTo(const SlurmAddress& address, const Words& command)
{
    const auto link = std::make_shared<SlurmLink>(address);
    const auto since = TRY(pastNeededBy(command));
    ProgressBar bar("fetching");
    auto cluster =
        TRY(since ? SlurmBackend::connectWithPast(link, *since, bar.progress()) : SlurmBackend::connect(link));
    cluster->connection()->setUnlocked(true);
    showWarnings(cluster->connection()->status().site.rowErrors);
    return cluster;
}

Result<int> runSlurmCommand(const SlurmAddress& address, const Words& command)
{
    SlurmLink link(address);
    // Survive Ctrl-C and Ctrl-\: the terminal sends them to the command too, and srun uses them without exiting.
    const SignalQueue ignoredSignals{SIGINT, SIGQUIT};
    const auto status = TRY(link.runInteractively(command));
    std::ignore = ignoredSignals.wait({}, 0ms);
    return status.number();
}

} // namespace toroid::cli
