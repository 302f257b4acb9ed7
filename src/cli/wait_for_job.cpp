// SPDX-License-Identifier: GPL-3.0-only
#include "cli/wait_for_job.h"

#include "cli/terminal.h"
#include "launch/job_variables.h"
#include "launch/process.h"
#include "launch/signals.h"
#include "launch/step_orders.h"
#include "launch/step_supervisor.h"

#include <algorithm>
#include <csignal>
#include <sys/wait.h>
#include <unistd.h>

namespace toroid::cli {
namespace {

using namespace std::chrono_literals;

constexpr auto longestPause = 500ms;

class Attendant {
public:
    Attendant(std::string_view command, const JobWait& attendance, LocalClient& cluster, const Caller& caller)
        : m_command(command)
        , m_attendance(attendance)
        , m_cluster(cluster)
        , m_caller(caller)
    {
    }

    Result<int> run()
    {
        if (m_attendance.kind == JobWait::Kind::AwaitEnd)
            return awaitEnd();
        auto status = m_attendance.kind == JobWait::Kind::RunStep ? runStep() : holdAllocation();
        if (!status && m_attendance.ownsJob)
            std::ignore = m_cluster.execute(m_caller.actor, CancelJobs{{m_attendance.job}});
        else if (!status && m_step)
            std::ignore = m_cluster.execute(m_caller.actor, CancelStep{m_attendance.job, *m_step});
        return status;
    }

private:
    void say(const std::string& text) const
    {
        if (!m_attendance.options.has("quiet"))
            show({.messages = fmt::format("{}: {}\n", m_command, text)});
    }

    /// Looks often at first, as most waits are short. A signal to stop is an error.
    Result<> waitUntil(const std::function<Result<bool>()>& isDone)
    {
        for (auto pause = 5ms; !TRY(isDone()); pause = std::min(pause * 3 / 2, longestPause)) {
            const auto arrived = m_signals.wait({}, pause);
            if (std::ranges::any_of(arrived, [](int signal) { return signal != SIGCHLD; }))
                return fail("interrupted");
            TRY(m_cluster.refresh());
            if (!m_cluster.isRunning() && pause == longestPause && !std::exchange(m_hasMissedOwner, true))
                say("waiting for toroidctl serve to be started again");
        }
        return {};
    }

    [[nodiscard]] Result<Job> job() const
    {
        const auto* found = m_cluster.state().jobs.find(m_attendance.job);
        if (found == nullptr || found->isFinished())
            return fail("Job allocation {} has been revoked{}", m_attendance.job,
                        found == nullptr || found->measured.failure.empty() ? "" : ": " + found->measured.failure);
        return *found;
    }

    Result<int> awaitEnd()
    {
        const auto hasEnded = [&]() -> Result<bool> {
            return std::ranges::all_of(m_cluster.state().jobsNamed({m_attendance.job}), &Job::isFinished);
        };
        TRY(waitUntil(hasEnded));
        // Of each task, the last run counts. As in Slurm, an end by a signal is 1.
        std::map<std::optional<int>, int> codes;
        for (const auto& run : TRY(m_cluster.finishedJobs({.ids = {m_attendance.job}})))
            codes.emplace(run.details.task, run.state == JobState::Completed ? 0 : std::max(1, run.exitCode));
        int highest = 0;
        for (const auto& [task, code] : codes)
            highest = std::max(highest, code);
        return highest;
    }

    /// Until the job's shepherd listens.
    Result<> awaitStart()
    {
        const bool waits = TRY(job()).isPending();
        if (waits && (!m_attendance.ownsJob || m_attendance.options.has("immediate")))
            return fail("Unable to allocate resources: {}",
                        m_attendance.ownsJob ? "Requested nodes are busy" : "Job is pending execution");
        if (waits)
            say(fmt::format("job {} queued and waiting for resources", m_attendance.job));
        TRY(waitUntil([&]() -> Result<bool> {
            const auto present = TRY(job());
            return present.isRunning() && Channel::connect(runFolder(present).path()).has_value();
        }));
        if (waits)
            say(fmt::format("job {} has been allocated resources", m_attendance.job));
        return {};
    }

    [[nodiscard]] GuardedFolder runFolder(const Job& started) const
    {
        return m_cluster.spool().run(started.startNumber);
    }

    /// Tries again for as long as the cause is that the owner has gone.
    template <class T>
    Result<T> fromOwner(const std::function<Result<T>()>& ask)
    {

        Result<T> answer = fail("");
        TRY(waitUntil([&]() -> Result<bool> {
            answer = ask();
            return answer || m_cluster.isRunning();
        }));
        return answer;
    }

    Result<Step> awaitStep()
    {
        const StartStep command{m_attendance.job, m_attendance.request};
        const auto reply = TRY(fromOwner<Reply>([&] { return m_cluster.execute(m_caller.actor, command); }));
        m_step = reply.step;
        Step step;
        bool hasSaid = false;
        TRY(waitUntil([&]() -> Result<bool> {
            const auto present = TRY(job());
            const auto found = std::ranges::find(present.steps, m_step, &Step::number);
            if (found == present.steps.end() || found->ended)
                return fail("it has been cancelled");
            step = *found;
            if (step.state == JobState::Pending && m_attendance.options.has("immediate"))
                return fail("Switch resources currently not available");
            if (step.state == JobState::Pending && !std::exchange(hasSaid, true))
                say(fmt::format(
                    "Job {} step creation temporarily disabled, retrying (Switch resources currently not available)",
                    present.label()));
            return step.state != JobState::Pending;
        }));
        return step;
    }

    Result<int> runStep()
    {
        TRY(awaitStart());
        const auto step = TRY(within(fmt::format("Unable to create step for job {}", m_attendance.job), awaitStep()));
        const auto credential =
            TRY(fromOwner<std::string>([&] { return m_cluster.credentialFor(m_attendance.job, step.number); }));
        const auto present = TRY(job());
        const auto run = TRY(runFolder(present).read<RunOrder>(runFiles::order));
        const auto order = TRY(orderFor(step, *m_attendance.request, m_attendance.options, present, run,
                                        *m_cluster.state().config, credential));
        const auto shepherd = TRY(Channel::connect(runFolder(present).path()));
        TRY(shepherd.send(encodeRecord(order), std::array{STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}));

        while (!shepherd.hasNews()) {
            for (const int signal : m_signals.wait({shepherd.number()}, 1min)) {
                if (signal != SIGCHLD)
                    std::ignore = shepherd.send(std::to_string(signal));
            }
        }
        const auto message = TRY(within("the step was lost", shepherd.receive()));
        const auto outcome = TRY(decodeRecord<Outcome>(message.bytes));
        if (!outcome.measurement.failure.empty())
            showError(m_command, {outcome.measurement.failure});
        awaitRecord(step.number);
        return ExitStatus{outcome.exitCode, outcome.measurement.signal}.number();
    }

    /// So that the next command sees the step, or its job, as ended.
    void awaitRecord(std::optional<int> number)
    {
        const auto giveUpAt = std::chrono::steady_clock::now() + 2s;
        std::ignore = waitUntil([&]() -> Result<bool> {
            const auto present = TRY(job());
            const auto step = std::ranges::find(present.steps, number, &Step::number);
            return (!m_attendance.ownsJob && step != present.steps.end() && step->ended) || !m_cluster.isRunning()
                   || std::chrono::steady_clock::now() > giveUpAt;
        });
    }

    Result<int> holdAllocation()
    {
        TRY(awaitStart());
        say(fmt::format("Granted job allocation {}", m_attendance.job));
        if (m_attendance.options.has("no-shell"))
            return EXIT_SUCCESS;
        const auto present = TRY(job());
        const auto shepherd = TRY(Channel::connect(runFolder(present).path()));
        TRY(shepherd.send(encodeRecord(StepOrder())));
        ProcessSpec spec{.command = m_attendance.options.operands(),
                         .environment = ownEnvironment(),
                         .streams = {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}};
        if (const auto shell = variableIn(spec.environment, "SHELL"); spec.command.empty())
            spec.command = {shell.empty() ? "/bin/sh" : shell};
        std::erase_if(spec.environment, [](const auto& variable) { return describesJob(variable.first); });
        overlay(spec.environment, TRY(runFolder(present).read<RunOrder>(runFiles::order)).jobVariables);
        const pid_t child = TRY(startProcess(spec));

        int status = 0;
        bool isHeld = true;
        while (waitpid(child, &status, WNOHANG) == 0) {
            for (const int signal : m_signals.wait({isHeld ? shepherd.number() : -1}, 1min)) {
                // A terminal has sent the others to the command itself.
                if (signal == SIGTERM || signal == SIGHUP)
                    kill(child, signal);
            }
            if (isHeld && shepherd.hasNews()) {
                isHeld = false;
                say(fmt::format("Job allocation {} has been revoked.", m_attendance.job));
            }
        }
        const auto exit = ExitStatus::ofWait(status);
        if (isHeld && shepherd.send(encodeRecord(outcomeOf(exit))))
            say(fmt::format("Relinquishing job allocation {}", m_attendance.job));
        awaitRecord(std::nullopt);
        return exit.number();
    }

    std::string_view m_command;
    const JobWait& m_attendance;
    LocalClient& m_cluster;
    const Caller& m_caller;
    SignalQueue m_signals{SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2};
    std::optional<int> m_step;
    bool m_hasMissedOwner = false;
};

} // namespace

int waitForJob(std::string_view command, const JobWait& attendance, LocalClient& cluster, const Caller& caller)
{
    const auto status = Attendant(command, attendance, cluster, caller).run();
    return status ? *status : showError(command, status.error());
}

} // namespace toroid::cli
