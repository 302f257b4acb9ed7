// SPDX-License-Identifier: GPL-3.0-only
#include "cli/wait_for_job.h"

#include "cli/terminal.h"
#include "launch/job_variables.h"
#include "launch/process.h"
#include "launch/signals.h"
#include "launch/step_spec.h"
#include "launch/step_supervisor.h"
#include "slurmtext/signal_names.h"

#include <algorithm>
#include <csignal>
#include <sys/wait.h>
#include <unistd.h>

namespace toroid::cli {
namespace {

using namespace std::chrono_literals;

constexpr auto maxPollInterval = 500ms;

class JobWaiter {
public:
    JobWaiter(std::string_view command, const JobWait& jobWait, LocalClient& cluster, const Caller& caller)
        : m_command(command)
        , m_jobWait(jobWait)
        , m_cluster(cluster)
        , m_caller(caller)
    {
    }

    Result<int> run()
    {
        if (m_jobWait.kind == JobWait::Kind::AwaitEnd)
            return awaitJobEnd();
        auto status = m_jobWait.kind == JobWait::Kind::RunStep ? runStep() : holdAllocation();
        if (!status && m_jobWait.ownsJob)
            std::ignore = m_cluster.execute(m_caller.actor, CancelJobs{{m_jobWait.job}});
        else if (!status && m_stepNumber)
            std::ignore = m_cluster.execute(m_caller.actor, CancelStep{m_jobWait.job, *m_stepNumber});
        return status;
    }

private:
    void printMessage(const std::string& text) const
    {
        if (!m_jobWait.options.has("quiet"))
            show({.messages = fmt::format("{}: {}\n", m_command, text)});
    }

    /// Polls until `isDone` returns true, quickly at first because most waits are short. Fails if a signal interrupts
    /// it.
    Result<> waitUntil(const std::function<Result<bool>()>& isDone)
    {
        for (auto pause = 5ms; !TRY(isDone()); pause = std::min(pause * 3 / 2, maxPollInterval)) {
            const auto receivedSignals = m_signals.wait({}, pause);
            if (std::ranges::any_of(receivedSignals, [](int signal) { return signal != SIGCHLD; }))
                return fail("interrupted");
            TRY(m_cluster.refresh());
            if (!m_cluster.isRunning() && pause == maxPollInterval && !std::exchange(m_hasReportedMissingServer, true))
                printMessage("waiting for toroidctl serve to be started again");
        }
        return {};
    }

    [[nodiscard]] Result<Job> unfinishedJob() const
    {
        const auto* found = m_cluster.state().jobs.find(m_jobWait.job);
        if (found == nullptr || found->isFinished())
            return fail("Job allocation {} has been revoked{}", m_jobWait.job,
                        found == nullptr || found->measured.failure.empty() ? "" : ": " + found->measured.failure);
        return *found;
    }

    /// Waits for the job to end, for `sbatch --wait`, and returns its exit code.
    Result<int> awaitJobEnd()
    {
        const auto hasEnded = [&]() -> Result<bool> {
            return std::ranges::all_of(m_cluster.state().jobsNamed({m_jobWait.job}), &Job::isFinished);
        };
        TRY(waitUntil(hasEnded));
        // For each array task, only the last run counts: runs are listed latest first, and emplace() keeps the first.
        // As in Slurm, a job that a signal ended counts as exit code 1.
        std::map<std::optional<int>, int> codes;
        for (const auto& run : TRY(m_cluster.finishedJobs({.ids = {m_jobWait.job}})))
            codes.emplace(run.details.arrayIndex, run.state == JobState::Completed ? 0 : std::max(1, run.exitCode));
        int highestCode = 0;
        for (const auto& [task, code] : codes)
            highestCode = std::max(highestCode, code);
        return highestCode;
    }

    /// Waits until the job's supervisor accepts connections.
    Result<> awaitJobStart()
    {
        const bool isQueued = TRY(unfinishedJob()).isPending();
        const bool isImmediate = m_jobWait.options.has("immediate");
        const Seconds patience(parseCount(m_jobWait.options.value("immediate").value_or("")).value_or(0));
        const auto giveUpAt = std::chrono::steady_clock::now() + patience;
        if (isQueued && (!m_jobWait.ownsJob || (isImmediate && patience == Seconds())))
            return fail("Unable to allocate resources: {}",
                        m_jobWait.ownsJob ? "Requested nodes are busy" : "Job is pending execution");
        if (isQueued)
            printMessage(fmt::format("job {} queued and waiting for resources", m_jobWait.job));
        TRY(waitUntil([&]() -> Result<bool> {
            const auto currentJob = TRY(unfinishedJob());
            if (isImmediate && currentJob.isPending() && std::chrono::steady_clock::now() >= giveUpAt)
                return fail("Unable to allocate resources: Requested nodes are busy");
            return currentJob.isRunning() && Channel::connect(runFolder(currentJob).path()).has_value();
        }));
        if (isQueued)
            printMessage(fmt::format("job {} has been allocated resources", m_jobWait.job));
        return {};
    }

    [[nodiscard]] LockableFolder runFolder(const Job& startedJob) const
    {
        return m_cluster.spool().runFolder(startedJob.startNumber);
    }

    /// Sends a request to the server, and retries for as long as it fails because no server is running.
    template <class T>
    Result<T> requestFromServer(const std::function<Result<T>()>& request)
    {
        Result<T> answer = fail("");
        TRY(waitUntil([&]() -> Result<bool> {
            answer = request();
            return answer || m_cluster.isRunning();
        }));
        return answer;
    }

    Result<Step> createStepAndAwaitStart()
    {
        const StartStep command{m_jobWait.job, m_jobWait.request};
        const auto reply = TRY(requestFromServer<Reply>([&] { return m_cluster.execute(m_caller.actor, command); }));
        m_stepNumber = reply.step;
        Step step;
        bool hasReportedWait = false;
        TRY(waitUntil([&]() -> Result<bool> {
            const auto currentJob = TRY(unfinishedJob());
            const auto found = std::ranges::find(currentJob.steps, m_stepNumber, &Step::number);
            if (found == currentJob.steps.end() || found->ended)
                return fail("it has been cancelled");
            step = *found;
            if (step.state == JobState::Pending && m_jobWait.options.has("immediate"))
                return fail("Switch resources currently not available");
            if (step.state == JobState::Pending && !std::exchange(hasReportedWait, true))
                printMessage(fmt::format(
                    "Job {} step creation temporarily disabled, retrying (Switch resources currently not available)",
                    currentJob.label()));
            return step.state != JobState::Pending;
        }));
        return step;
    }

    /// Runs srun's own `--prolog` or `--epilog`, with the step's command as its arguments. As in Slurm, the step goes
    /// on whatever it does.
    void runStepScript(std::string_view option) const
    {
        const auto program = m_jobWait.options.value(option).value_or("none");
        if (program.empty() || equalsIgnoringCase(program, "none"))
            return;
        ProcessSpec process{.command = m_jobWait.options.operands(),
                            .environment = ownEnvironment(),
                            .streams = {-1, STDOUT_FILENO, STDERR_FILENO}};
        process.command.insert(process.command.begin(), program);
        if (const auto child = withErrorContext(fmt::format("--{}", option), startProcess(process)))
            waitFor(*child);
        else
            showError(m_command, child.error());
    }

    [[nodiscard]] bool ignores(int signal) const
    {
        return signal == SIGCHLD
               || std::ranges::any_of(m_jobWait.options.list("ignore-signals"),
                                      [&](const std::string& name) { return parseSignalName(name) == signal; });
    }

    /// Runs srun's step through the job supervisor, and forwards signals to it.
    Result<int> runStep()
    {
        TRY(awaitJobStart());
        const auto step = TRY(withErrorContext(fmt::format("Unable to create step for job {}", m_jobWait.job),
                                               createStepAndAwaitStart()));
        const auto credential =
            TRY(requestFromServer<std::string>([&] { return m_cluster.credentialFor(m_jobWait.job, step.number); }));
        const auto currentJob = TRY(unfinishedJob());
        const auto run = TRY(runFolder(currentJob).read<RunSpec>(runFiles::spec));
        const auto spec = TRY(
            stepSpecFor(step, *m_jobWait.request, m_jobWait.options, currentJob, run, m_cluster.state(), credential));
        const auto supervisor = TRY(Channel::connect(runFolder(currentJob).path()));
        runStepScript("prolog");
        TRY(supervisor.send(encodeRecord(spec), std::array{STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}));

        while (!supervisor.isReadable()) {
            for (const int signal : m_signals.wait({supervisor.number()}, 1min)) {
                if (!ignores(signal))
                    std::ignore = supervisor.send(std::to_string(signal));
            }
        }
        const auto message = TRY(withErrorContext("the step was lost", supervisor.receive()));
        const auto outcome = TRY(decodeRecord<Outcome>(message.bytes));
        if (!outcome.measurement.failure.empty())
            showError(m_command, {outcome.measurement.failure});
        runStepScript("epilog");
        awaitRecordedEnd(step.number);
        return ExitStatus{outcome.exitCode, outcome.measurement.signal}.number();
    }

    /// Waits briefly for the end to be recorded, so that the user's next command sees the step or job as ended.
    void awaitRecordedEnd(std::optional<int> stepNumber)
    {
        const auto giveUpAt = std::chrono::steady_clock::now() + 2s;
        std::ignore = waitUntil([&]() -> Result<bool> {
            // Once the job has ended this fails, which ends the wait too.
            const auto currentJob = TRY(unfinishedJob());
            const auto step = std::ranges::find(currentJob.steps, stepNumber, &Step::number);
            return (!m_jobWait.ownsJob && step != currentJob.steps.end() && step->ended) || !m_cluster.isRunning()
                   || std::chrono::steady_clock::now() > giveUpAt;
        });
    }

    void sendKillCommandSignal(pid_t child) const
    {
        if (const auto name = m_jobWait.options.value("kill-command"))
            kill(child, parseSignalName(*name).value_or(isatty(STDIN_FILENO) == 1 ? SIGHUP : SIGTERM));
    }

    /// Runs salloc's command or a shell, and releases the job when it exits.
    Result<int> holdAllocation()
    {
        TRY(awaitJobStart());
        printMessage(fmt::format("Granted job allocation {}", m_jobWait.job));
        if (m_jobWait.options.has("no-shell"))
            return EXIT_SUCCESS;
        const auto currentJob = TRY(unfinishedJob());
        const auto supervisor = TRY(Channel::connect(runFolder(currentJob).path()));
        // A StepSpec without a credential tells the supervisor that this connection holds the allocation.
        TRY(supervisor.send(encodeRecord(StepSpec())));
        ProcessSpec process{.command = m_jobWait.options.operands(),
                            .environment = ownEnvironment(),
                            .streams = {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}};
        if (const auto shell = variableIn(process.environment, "SHELL"); process.command.empty())
            process.command = {shell.empty() ? "/bin/sh" : shell};
        std::erase_if(process.environment, [](const auto& variable) { return isJobVariable(variable.first); });
        overlay(process.environment, TRY(runFolder(currentJob).read<RunSpec>(runFiles::spec)).jobVariables);
        const pid_t child = TRY(startProcess(process));

        int status = 0;
        bool holdsAllocation = true;
        while (waitpid(child, &status, WNOHANG) == 0) {
            for (const int signal : m_signals.wait({holdsAllocation ? supervisor.number() : -1}, 1min)) {
                // The other signals, such as SIGINT, come from the terminal, which sends them to the command too.
                if (signal == SIGTERM || signal == SIGHUP)
                    kill(child, signal);
            }
            if (holdsAllocation && supervisor.isReadable()) {
                holdsAllocation = false;
                printMessage(fmt::format("Job allocation {} has been revoked.", m_jobWait.job));
                sendKillCommandSignal(child);
            }
        }
        const auto exit = ExitStatus::ofWait(status);
        if (holdsAllocation && supervisor.send(encodeRecord(outcomeOf(exit))))
            printMessage(fmt::format("Relinquishing job allocation {}", m_jobWait.job));
        awaitRecordedEnd(std::nullopt);
        return exit.number();
    }

    std::string_view m_command;
    const JobWait& m_jobWait;
    LocalClient& m_cluster;
    const Caller& m_caller;
    SignalQueue m_signals{SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2};
    std::optional<int> m_stepNumber;
    bool m_hasReportedMissingServer = false;
};

} // namespace

int waitForJob(std::string_view command, const JobWait& jobWait, LocalClient& cluster, const Caller& caller)
{
    const auto status = JobWaiter(command, jobWait, cluster, caller).run();
    return status ? *status : showError(command, status.error());
}

} // namespace toroid::cli
