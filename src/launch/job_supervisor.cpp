// SPDX-License-Identifier: GPL-3.0-only
#include "launch/job_supervisor.h"

#include "launch/credential.h"
#include "launch/job_files.h"
#include "launch/process_tree.h"
#include "launch/signals.h"
#include "launch/step_supervisor.h"
#include "slurmtext/time_text.h"

#include <algorithm>
#include <csignal>
#include <fcntl.h>
#include <filesystem>
#include <sys/stat.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

namespace toroid {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr int lockDescriptor = 3;
constexpr auto patienceForClient = 90s;
constexpr auto longestScript = 10min;

class JobSupervisor {
public:
    JobSupervisor(const GuardedFolder& folder, const RunOrder& order, Listener listener)
        : m_folder(folder)
        , m_order(order)
        , m_listener(std::move(listener))
    {
    }

    Outcome run()
    {
        adoptOrphans();
        m_progress.unenforced = m_group.create(m_binder.cpusFor(m_site.allCpus()));
        if (const auto begun = begin(); !begun)
            conclude(failureOutcome(begun.error().message()));
        readWishes();
        for (measure(); reap() || !m_outcome;) {
            if (m_outcome && Clock::now() >= m_killAt)
                signalAll(SIGKILL);
            waitForNews();
        }
        auto outcome = finalOutcome();
        m_group.remove();
        if (const auto cleaned = runScript("Epilog", m_order.execution.epilog);
            !cleaned && outcome.measurement.failure.empty())
            outcome.measurement.failure = cleaned.error().message();
        while (reap()) {
            signalAll(SIGKILL);
            std::ignore = m_signals.wait({}, 50ms);
        }
        return outcome;
    }

private:
    Result<> runScript(std::string_view key, const std::string& path) const
    {
        if (path.empty())
            return {};
        auto environment = m_order.jobVariables;
        environment["SLURM_SCRIPT_CONTEXT"] = lowered(key) + "_slurmd";
        const auto run =
            TRY(within(key, runProgram({.command = {path}, .environment = environment, .folder = "/"}, longestScript)));
        if (!run.status.isSuccess())
            return fail("{} {} failed with {}: {}", key, path, run.status.text(), excerpt(trimmed(run.errors)));
        return {};
    }

    Result<> begin()
    {
        TRY(runScript("Prolog", m_order.execution.prolog));
        m_lastCounted = Clock::now();
        if (m_folder.read<DesiredRunState>(runFiles::wishes).value_or(DesiredRunState()).isEnded)
            conclude({.state = JobState::Cancelled});
        if (m_order.kind != JobKind::Batch || m_outcome)
            return {};
        TRY(within("cannot go to the working directory", Descriptor::open(m_order.folder, O_PATH | O_DIRECTORY)));
        const auto input = TRY(openInput(m_order.inputPath));
        const int output = TRY(m_files.open(m_order.outputPath));
        m_errors = TRY(m_files.open(m_order.errorPath));
        if (const auto full = m_files.lackOfSpace(); !full.empty())
            return fail("{}", full);
        ProcessSpec spec{{(std::filesystem::current_path() / runFiles::script).string()},
                         m_order.environment,
                         m_order.folder,
                         {input.number(), output, m_errors}};
        spec.command.insert(spec.command.end(), m_order.arguments.begin(), m_order.arguments.end());
        overlay(spec.environment, m_order.jobVariables);
        const auto shell = m_site.start(std::move(spec));
        if (!shell && shell.error().message().starts_with("cannot run")) {
            const auto script = readFile(m_folder.file(runFiles::script)).value_or("");
            return fail("cannot run the script with '{}'{}", excerpt(splitLines(script).front()),
                        shell.error().message().substr(shell.error().message().rfind(':')));
        }
        m_shell = TRY(shell);
        return {};
    }

    /// False when no child is left.
    bool reap()
    {
        int status = 0;
        pid_t child = 0;
        while ((child = waitpid(-1, &status, WNOHANG)) > 0) {
            const auto step = m_supervisors.extract(child);
            if (child == m_shell) {
                m_shellStatus = ExitStatus::ofWait(status);
                m_shell = 0;
                conclude(outcomeOf(m_shellStatus));
            } else if (step && m_order.kind == JobKind::Run && step.mapped() == m_firstStep) {
                conclude(m_folder.read<Outcome>(runFiles::ofStep(step.mapped(), runFiles::outcome))
                             .value_or(failureOutcome("its step was lost")));
            }
        }
        return child == 0;
    }

    /// The first outcome stands. Whatever is left is then killed at once.
    void conclude(Outcome outcome)
    {
        if (m_outcome)
            return;
        m_outcome = std::move(outcome);
        m_killAt = Clock::now();
    }

    /// Gives the processes KillWait to end by themselves.
    void stop(JobState state, std::string_view cause)
    {
        if (m_outcome)
            return;
        m_outcome = Outcome{.state = state};
        m_killAt = Clock::now() + m_order.execution.killWait;
        const auto now = formatTime(fromUnixSeconds(std::time(nullptr)));
        writeUnlessFull(m_errors, fmt::format("slurmstepd-{1}: error: *** JOB {0} ON {1} CANCELLED AT {2}{3} ***\n",
                                              variableIn(m_order.jobVariables, "SLURM_JOB_ID"),
                                              variableIn(m_order.jobVariables, "SLURMD_NODENAME"), now, cause));
        signalAll(SIGCONT);
        signalAll(SIGTERM);
    }

    void waitForNews()
    {
        const auto arrived =
            m_signals.wait({m_listener.number(), m_holder ? m_holder->number() : -1}, m_outcome ? 50ms : 1s);
        if (std::ranges::count(arrived, SIGTERM) > 0)
            stop(JobState::Cancelled, " DUE TO A SHUTDOWN");
        readWishes();
        while (auto client = m_listener.accept())
            serve(std::move(*client));
        if (m_holder && m_holder->hasNews()) {
            const auto message = m_holder->receive();
            m_holder.reset();
            conclude(
                decodeRecord<Outcome>(message ? message->bytes : "").value_or(Outcome{.state = JobState::Cancelled}));
        }
        if (Clock::now() - m_lastMeasured >= 1s)
            measure();
        checkLimits();
    }

    void checkLimits()
    {
        const auto now = Clock::now();
        const auto passed = now - std::exchange(m_lastCounted, now);
        m_runTime += m_wishes.isSuspended ? Clock::duration() : passed;
        if (m_wishes.allowedSeconds > 0 && m_runTime >= Seconds(m_wishes.allowedSeconds))
            stop(JobState::Timeout, " DUE TO TIME LIMIT");
        else if (m_group.ranOutOfMemory())
            stop(JobState::OutOfMemory, " DUE TO ITS MEMORY LIMIT");
        else if (m_order.expectsClient && !m_hadClient && m_runTime > patienceForClient && !m_wishes.awaitsStep)
            conclude(failureOutcome("the srun or salloc that asked for it has gone"));
    }

    void readWishes()
    {
        const auto before =
            std::exchange(m_wishes, m_folder.read<DesiredRunState>(runFiles::wishes).value_or(m_wishes));
        if (m_wishes.isEnded)
            stop(JobState::Cancelled, "");
        // Stopping is repeated, as a process may have been forked just after the last look.
        if ((m_wishes.isSuspended || before.isSuspended) && !m_outcome)
            signalAll(m_wishes.isSuspended ? SIGSTOP : SIGCONT);
        for (const int step : m_wishes.endedSteps)
            send({SIGKILL, SignalJobs::Scope::Steps, step});
        for (auto next = before.signalsToSend.size(); next < m_wishes.signalsToSend.size(); ++next)
            send(m_wishes.signalsToSend[next]);
    }

    void send(const SignalWish& wish) const
    {
        if (wish.scope == SignalJobs::Scope::All)
            signalAll(wish.signal);
        if (wish.scope == SignalJobs::Scope::Shell && m_shell > 0)
            kill(m_shell, wish.signal);
        for (const auto& [supervisor, step] : m_supervisors) {
            const bool isMeant = wish.scope == SignalJobs::Scope::Steps && (wish.step < 0 || wish.step == step);
            for (const auto& process : isMeant ? descendantsOf(supervisor) : std::vector<ProcessInfo>())
                kill(process.id, wish.signal);
        }
    }

    /// The supervisors are spared, as they have yet to say how their steps ended.
    void signalAll(int signal) const
    {
        const bool sparesNone = signal == SIGKILL && m_outcome && Clock::now() > m_killAt + 5s;
        for (const auto& process : descendantsOf(getpid())) {
            if (sparesNone || !m_supervisors.contains(process.id))
                kill(process.id, signal);
        }
    }

    void serve(Channel client)
    {
        const auto message = client.receive();
        if (!message)
            return;
        const auto order = decodeRecord<StepOrder>(message->bytes);
        if (order && order->credential.empty() && m_order.kind == JobKind::Allocation && !m_outcome
            && !std::exchange(m_hadClient, true))
            m_holder = std::move(client);
        else if (const auto started = order ? startStep(*order, *message, client) : fail("{}", order.error().message());
                 !started)
            std::ignore = client.send(encodeRecord(failureOutcome(started.error().message())));
    }

    Result<> startStep(const StepOrder& order, const Message& message, const Channel& client)
    {
        const auto credential = TRY(verifyCredential(order.credential, GuardedFolder(m_folder.file(".."))));
        const int step = credential.step;
        if (credential.run != m_order.number || std::ssize(order.tasks) > credential.tasks
            || message.descriptors.size() != 3)
            return fail("Invalid job credential: it was made for another step");
        if (m_outcome || std::ranges::count(m_wishes.endedSteps, step) > 0)
            return fail("Job/step already completing or completed");
        if (!m_folder.claim(runFiles::ofStep(step, runFiles::claim)))
            return fail("Job credential replayed: step {} has been started before", step);
        const pid_t supervisor = fork();
        if (supervisor < 0)
            return systemFailure("cannot start the step");
        if (supervisor == 0) {
            // The lock must say whether the shepherd lives, and the socket must close with it.
            close(lockDescriptor);
            close(m_listener.number());
            const auto& given = message.descriptors;
            const auto outcome =
                superviseStep(m_site, step, order, client, {given[0].number(), given[1].number(), given[2].number()});
            std::ignore = m_folder.write(runFiles::ofStep(step, runFiles::outcome), outcome);
            Channel::nudge(m_folder.file(".."));
            std::ignore = client.send(encodeRecord(outcome));
            _exit(EXIT_SUCCESS);
        }
        m_supervisors[supervisor] = step;
        if (m_order.kind == JobKind::Run && !std::exchange(m_hadClient, true))
            m_firstStep = step;
        return {};
    }

    void measure()
    {
        m_lastMeasured = Clock::now();
        auto used = usageOfEndedChildren();
        m_progress.residentBytes = 0;
        m_progress.processes = 0;
        for (const auto& process : descendantsOf(getpid())) {
            used.userMilliseconds += process.userMilliseconds;
            used.systemMilliseconds += process.systemMilliseconds;
            if (!m_supervisors.contains(process.id)) {
                m_progress.residentBytes += process.residentBytes;
                ++m_progress.processes;
            }
        }
        used.peakBytes = std::max({used.peakBytes, m_progress.residentBytes, m_progress.measurement.peakBytes});
        m_group.complete(used);
        m_progress.measurement = used;
        std::ignore = m_folder.write(runFiles::progress, m_progress);
    }

    Outcome finalOutcome()
    {
        measure();
        auto outcome = m_outcome.value_or(Outcome());
        auto measurement = m_progress.measurement;
        measurement.signal = std::max(outcome.measurement.signal, m_shellStatus.signal);
        measurement.failure = outcome.measurement.failure;
        if (m_group.ranOutOfMemory() && outcome.state != JobState::Timeout && outcome.state != JobState::Cancelled)
            outcome = {.state = JobState::OutOfMemory};
        if (outcome.state == JobState::Failed && measurement.failure.empty())
            measurement.failure = m_files.lackOfSpace();
        outcome.measurement = measurement;
        outcome.unixEnd = std::time(nullptr);
        return outcome;
    }

    const GuardedFolder& m_folder;
    const RunOrder& m_order;
    Listener m_listener;
    SignalQueue m_signals{SIGCHLD, SIGTERM};
    Binder m_binder;
    JobCgroup m_group{m_order};
    JobSite m_site{m_folder, m_order, m_group, m_binder};
    OutputFiles m_files{m_order.appends};
    int m_errors = -1;

    DesiredRunState m_wishes;
    RunProgress m_progress;
    pid_t m_shell = 0;
    ExitStatus m_shellStatus;
    /// With their steps.
    std::map<pid_t, int> m_supervisors;
    int m_firstStep = -1;
    /// salloc.
    std::optional<Channel> m_holder;
    bool m_hadClient = false;

    Clock::duration m_runTime{};
    Clock::time_point m_lastCounted = Clock::now();
    Clock::time_point m_lastMeasured;
    Clock::time_point m_killAt;
    std::optional<Outcome> m_outcome;
};

Result<Outcome> tend(const GuardedFolder& folder)
{
    const auto order = TRY(folder.read<RunOrder>(runFiles::order));
    auto listener = TRY(Listener::open(folder.path()));
    // What the owner of the files may do stays allowed, as the run's own are among them.
    if (const auto mask = variableIn(order.environment, "SLURM_UMASK"); !mask.empty())
        umask(std::strtoul(mask.c_str(), nullptr, 8) & (S_IRWXG | S_IRWXO));
    return JobSupervisor(folder, order, std::move(listener)).run();
}

} // namespace

Result<> startJobSupervisor(const GuardedFolder& run)
{
    // Taken here and handed over, so that there is no moment at which the run looks abandoned.
    const auto lock = TRY(run.lock());
    const auto program = TRY(commandLineProgram());
    auto environment = ownEnvironment();
    environment.erase(runTokenVariable);
    const pid_t starter = TRY(startProcess({.command = {program, "shepherd", run.path()},
                                            .environment = environment,
                                            .folder = "/",
                                            .handedOver = lock.number(),
                                            .leadsSession = true}));
    if (const auto status = waitFor(starter); !status.isSuccess())
        return fail("its shepherd could not be started: {}", status.text());
    return {};
}

int jobSupervisorMain(const std::string& folder)
{
    // From inside, so that the folder may be moved.
    const GuardedFolder run(".");
    if (chdir(folder.c_str()) != 0 || fcntl(lockDescriptor, F_SETFD, FD_CLOEXEC) != 0 || !run.isLocked()
        || !run.claim(runFiles::claim))
        return EXIT_FAILURE;
    // The owner waits for this process, and not for the job.
    if (const pid_t shepherd = fork(); shepherd != 0)
        _exit(shepherd > 0 ? EXIT_SUCCESS : EXIT_FAILURE);
    std::ignore = signal(SIGPIPE, SIG_IGN);

    const auto tended = tend(run);
    const auto outcome = tended ? *tended : failureOutcome(tended.error().message());
    // On a full disk, the outcome is kept here until there is room for it.
    while (!run.write(runFiles::outcome, outcome) && run.has(runFiles::claim))
        std::this_thread::sleep_for(1s);
    Channel::nudge(run.file(".."));
    return EXIT_SUCCESS;
}

bool sweepUpAfter(const RunOrder& order)
{
    const JobCgroup group(order);
    auto left = processesWith(fmt::format("{}={}", runTokenVariable, order.token));
    std::ranges::copy(group.processes(), std::back_inserter(left));
    for (const pid_t process : left)
        kill(process, SIGKILL);
    group.remove();
    return left.empty();
}

} // namespace toroid
