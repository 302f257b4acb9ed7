// SPDX-License-Identifier: GPL-3.0-only
#include "launch/job_supervisor.h"

#include "launch/credential.h"
#include "launch/job_events.h"
#include "launch/job_files.h"
#include "launch/process_tree.h"
#include "launch/signals.h"
#include "launch/slots.h"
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

/// startJobSupervisor() passes the run folder's lock as this descriptor.
constexpr int lockDescriptor = 3;
constexpr std::size_t standardStreamCount = 3;
/// A job fails if the srun or salloc that submitted it hasn't connected this long after its start.
constexpr auto submitterTimeout = 90s;
/// The time limit for the prolog and for the epilog.
constexpr auto prologEpilogTimeout = 10min;
/// The time that programs get to prepare for a suspension, as in Slurm.
constexpr auto suspensionNotice = 2s;

/// The spool has the key that signs credentials, and the server's socket.
std::string spoolPathOf(const LockableFolder& runFolder)
{
    return runFolder.file("..");
}

struct RunningStep {
    int number = 0;
    std::vector<NodeSlots> nodes;
    bool hasOwnMemoryLimit = false;
};

class JobSupervisor {
public:
    JobSupervisor(const LockableFolder& folder, const RunSpec& spec, Listener listener)
        : m_folder(folder)
        , m_spec(spec)
        , m_listener(std::move(listener))
    {
    }

    Outcome run()
    {
        adoptOrphans();
        m_cgroup.create(m_context.limitsFor(mergedSlots(m_spec.nodes), m_spec.memoryMb));
        m_progress.unenforced = m_cgroup.unenforced();
        if (const auto launched = startJob(); !launched)
            endAndKill(failureOutcome(launched.error().message()));
        readDesiredState();
        for (measureUsage(); reap() || !m_outcome;) {
            if (m_outcome && Clock::now() >= m_sendSigkillAt)
                signalAll(SIGKILL);
            waitForEvents();
        }
        auto outcome = finalOutcome();
        m_cgroup.remove();
        if (const auto epilog = runPrologOrEpilog("Epilog", m_spec.execution.epilog);
            !epilog && outcome.measurement.failure.empty())
            outcome.measurement.failure = epilog.error().message();
        while (reap()) {
            signalAll(SIGKILL);
            std::ignore = m_signals.wait({}, 50ms);
        }
        return outcome;
    }

private:
    Result<> runPrologOrEpilog(std::string_view key, const std::string& path) const
    {
        if (path.empty())
            return {};
        auto environment = m_spec.jobVariables;
        environment["SLURM_SCRIPT_CONTEXT"] = lowered(key) + "_slurmd";
        const auto run = TRY(withErrorContext(
            key, runProgram({.command = {path}, .environment = environment, .folder = "/"}, prologEpilogTimeout)));
        if (!run.status.isSuccess())
            return fail("{} {} failed with {}: {}", key, path, run.status.text(), excerpt(trimmed(run.errors)));
        return {};
    }

    /// Runs the prolog, and then starts the script of a batch job.
    Result<> startJob()
    {
        TRY(runPrologOrEpilog("Prolog", m_spec.execution.prolog));
        m_lastLimitCheck = Clock::now();
        if (m_folder.read<DesiredRunState>(runFiles::desiredState).value_or(DesiredRunState()).isEnded)
            endAndKill({.state = JobState::Cancelled});
        if (m_spec.kind != JobKind::Batch || m_outcome)
            return {};
        TRY(withErrorContext("cannot go to the working directory",
                             Descriptor::open(m_spec.folder, O_PATH | O_DIRECTORY)));
        const auto input = TRY(openInput(m_spec.inputPath));
        const int output = TRY(m_outputFiles.open(m_spec.outputPath));
        m_errorStream = TRY(m_outputFiles.open(m_spec.errorPath));
        if (const auto diskError = m_outputFiles.diskFullError(); !diskError.empty())
            return fail("{}", diskError);
        ProcessSpec process{{(std::filesystem::current_path() / runFiles::script).string()},
                            m_spec.environment,
                            m_spec.folder,
                            {input.number(), output, m_errorStream}};
        process.command.insert(process.command.end(), m_spec.arguments.begin(), m_spec.arguments.end());
        overlay(process.environment, m_spec.jobVariables);
        const auto jobSlots = mergedSlots(m_spec.nodes);
        const auto& group =
            m_batchCgroup.emplace(TRY(m_cgroup.createChild("step-batch", m_context.limitsFor(jobSlots))));
        const auto scriptPid = m_context.start(std::move(process), group, jobSlots.cpus);
        if (!scriptPid && scriptPid.error().code == ErrorCode::CannotExecute) {
            const auto script = readFile(m_folder.file(runFiles::script)).value_or("");
            return fail("cannot run the script with '{}': {}", excerpt(splitLines(script).front()),
                        scriptPid.error().detail);
        }
        m_batchScriptPid = TRY(scriptPid);
        return {};
    }

    /// Collects the child processes that have exited. Returns false when no child is left.
    bool reap()
    {
        int status = 0;
        pid_t child = 0;
        while ((child = waitpid(-1, &status, WNOHANG)) > 0) {
            const auto step = m_stepSupervisors.extract(child);
            if (child == m_batchScriptPid) {
                m_batchScriptStatus = ExitStatus::ofWait(status);
                m_batchScriptPid = 0;
                endAndKill(outcomeOf(m_batchScriptStatus));
            } else if (step) {
                const auto outcome = m_folder.read<Outcome>(runFiles::ofStep(step.mapped().number, runFiles::outcome))
                                         .value_or(failureOutcome("its step was lost"));
                m_stepExceededJobsMemory |= outcome.state == JobState::OutOfMemory && !step.mapped().hasOwnMemoryLimit;
                if (m_spec.kind == JobKind::Run && step.mapped().number == m_submittingSrunsStep)
                    endAndKill(outcome);
            }
        }
        return child == 0;
    }

    /// Only the job's own memory limit counts. A step that exceeds its own lower limit doesn't end the job.
    [[nodiscard]] bool ranOutOfMemory() const
    {
        return m_stepExceededJobsMemory || (m_batchCgroup && m_batchCgroup->ranOutOfMemory());
    }

    /// Ends the job and has its remaining processes killed at once. Only the first outcome counts.
    void endAndKill(Outcome outcome)
    {
        if (m_outcome)
            return;
        m_outcome = std::move(outcome);
        m_sendSigkillAt = Clock::now();
    }

    /// Ends the job with SIGTERM. Its processes have KillWait to exit before they are killed.
    void endWithSigterm(JobState state, std::string_view cause)
    {
        if (m_outcome)
            return;
        m_outcome = Outcome{.state = state};
        m_sendSigkillAt = Clock::now() + m_spec.execution.killWait;
        const auto now = formatTime(fromUnixSeconds(std::time(nullptr)));
        writeUnlessFull(m_errorStream,
                        fmt::format("slurmstepd-{1}: error: *** JOB {0} ON {1} CANCELLED AT {2}{3} ***\n",
                                    variableIn(m_spec.jobVariables, "SLURM_JOB_ID"),
                                    variableIn(m_spec.jobVariables, "SLURMD_NODENAME"), now, cause));
        signalAll(SIGCONT);
        signalAll(SIGTERM);
    }

    void waitForEvents()
    {
        const auto receivedSignals = m_signals.wait({m_listener.number(), m_salloc ? m_salloc->number() : -1},
                                                    m_outcome || Clock::now() < m_sendSigstopAt ? 50ms : 1s);
        if (std::ranges::count(receivedSignals, SIGTERM) > 0)
            endWithSigterm(JobState::Cancelled, " DUE TO A SHUTDOWN");
        readDesiredState();
        while (auto client = m_listener.accept())
            serveClient(std::move(*client));
        if (m_salloc && m_salloc->isReadable()) {
            const auto message = m_salloc->receive();
            m_salloc.reset();
            endAndKill(
                decodeRecord<Outcome>(message ? message->bytes : "").value_or(Outcome{.state = JobState::Cancelled}));
        }
        if (Clock::now() - m_lastMeasured >= 1s)
            measureUsage();
        checkLimits();
    }

    void checkLimits()
    {
        const auto now = Clock::now();
        const auto elapsed = now - std::exchange(m_lastLimitCheck, now);
        m_runTime += m_desiredState.isSuspended ? Clock::duration() : elapsed;
        warnOfTimeLimit();
        if (m_desiredState.allowedSeconds > 0 && m_runTime >= Seconds(m_desiredState.allowedSeconds))
            endWithSigterm(JobState::Timeout, " DUE TO TIME LIMIT");
        else if (ranOutOfMemory())
            endWithSigterm(JobState::OutOfMemory, " DUE TO ITS MEMORY LIMIT");
        else if (m_spec.expectsClient && !m_submitterHasConnected && m_runTime > submitterTimeout
                 && !m_desiredState.awaitsStep)
            endAndKill(failureOutcome("the srun or salloc that asked for it has gone"));
    }

    /// Sends the signal of `--signal` once for each time limit, so a job whose limit is raised gets it again.
    void warnOfTimeLimit()
    {
        // A script needs a moment to set its trap, even if its whole time limit is shorter than the warning.
        constexpr Seconds earliestWarning{2};
        const Seconds limit(m_desiredState.timeLimitSeconds);
        const bool isDue = m_spec.warningSignal != 0 && limit > Seconds()
                           && m_runTime >= std::max(limit - m_spec.warningTime, earliestWarning);
        const bool isForShell = m_spec.warnsBatchShell && m_spec.kind == JobKind::Batch;
        if (!std::exchange(m_isWarningDue, isDue) && isDue && !m_outcome)
            sendSignal({m_spec.warningSignal, isForShell ? SignalJobs::Scope::Shell : SignalJobs::Scope::Steps});
    }

    void readDesiredState()
    {
        const auto previousState = std::exchange(
            m_desiredState, m_folder.read<DesiredRunState>(runFiles::desiredState).value_or(m_desiredState));
        if (m_desiredState.isEnded)
            endWithSigterm(JobState::Cancelled, "");
        if (!m_outcome)
            suspendOrResume(previousState.isSuspended);
        for (const int step : m_desiredState.endedSteps)
            sendSignal({SIGKILL, SignalJobs::Scope::Steps, step});
        for (auto next = previousState.signalsToSend.size(); next < m_desiredState.signalsToSend.size(); ++next)
            sendSignal(m_desiredState.signalsToSend[next]);
    }

    void suspendOrResume(bool wasSuspended)
    {
        if (m_desiredState.isSuspended && !wasSuspended)
            m_sendSigstopAt = Clock::now() + (warnOfSuspension() ? suspensionNotice : 0s);
        // SIGSTOP is repeated on every call, because a process may have forked just as the previous one was sent.
        if (m_desiredState.isSuspended && Clock::now() >= m_sendSigstopAt)
            signalAll(SIGSTOP);
        // Announce before SIGCONT, so that poe learns of the resumption before it sees that its timeouts have passed.
        if (!m_desiredState.isSuspended && wasSuspended) {
            announceJobEvent(m_folder.file(runFiles::events), JobEvent::Resumed);
            signalAll(SIGCONT);
        }
    }

    /// Lets launchers and MPI libraries stop their timers. Returns false if no process listens for job events or
    /// handles SIGTSTP.
    [[nodiscard]] bool warnOfSuspension() const
    {
        bool hasWarnedAnyProcess = announceJobEvent(m_folder.file(runFiles::events), JobEvent::Suspended);
        for (const auto& process : descendantsOf(getpid()))
            hasWarnedAnyProcess |= process.handlesSigtstp && kill(process.id, SIGTSTP) == 0;
        return hasWarnedAnyProcess;
    }

    void sendSignal(const SignalRequest& request) const
    {
        if (request.scope == SignalJobs::Scope::All)
            signalAll(request.signal);
        if (request.scope == SignalJobs::Scope::Shell && m_batchScriptPid > 0)
            kill(m_batchScriptPid, request.signal);
        for (const auto& [supervisor, step] : m_stepSupervisors) {
            const bool isTarget =
                request.scope == SignalJobs::Scope::Steps && (request.step < 0 || request.step == step.number);
            for (const auto& process : isTarget ? descendantsOf(supervisor) : std::vector<ProcessInfo>())
                kill(process.id, request.signal);
        }
    }

    /// Signals the job's processes. Step supervisors are skipped so that they can report how their steps ended, unless
    /// they are still there five seconds after the kill.
    void signalAll(int signal) const
    {
        const bool includesSupervisors = signal == SIGKILL && m_outcome && Clock::now() > m_sendSigkillAt + 5s;
        for (const auto& process : descendantsOf(getpid())) {
            if (includesSupervisors || !m_stepSupervisors.contains(process.id))
                kill(process.id, signal);
        }
    }

    /// Handles a new connection: an salloc holds the job, and an srun starts a step.
    void serveClient(Channel client)
    {
        const auto message = client.receive();
        if (!message)
            return;
        const auto spec = decodeRecord<StepSpec>(message->bytes);
        const bool isFromSalloc = spec && spec->credential.empty();
        if (isFromSalloc && m_spec.kind == JobKind::Allocation && !m_outcome
            && !std::exchange(m_submitterHasConnected, true))
            m_salloc = std::move(client);
        else if (const auto started = spec ? startStep(*spec, *message, client) : fail("{}", spec.error().message());
                 !started)
            std::ignore = client.send(encodeRecord(failureOutcome(started.error().message())));
    }

    Result<> startStep(const StepSpec& spec, const Message& message, const Channel& client)
    {
        const auto credential = TRY(verifyCredential(spec.credential, LockableFolder(spoolPathOf(m_folder))));
        const int step = credential.step;
        if (credential.run != m_spec.number || std::ssize(spec.tasks) > credential.tasks
            || message.descriptors.size() != standardStreamCount)
            return fail("Invalid job credential: it was made for another step");
        if (m_outcome || std::ranges::count(m_desiredState.endedSteps, step) > 0)
            return fail("Job/step already completing or completed");
        if (!m_folder.createMarkerOnce(runFiles::ofStep(step, runFiles::claim)))
            return fail("Job credential replayed: step {} has been started before", step);
        SlotUse use;
        for (const auto& [id, other] : m_stepSupervisors) {
            if (!m_folder.has(runFiles::ofStep(other.number, runFiles::outcome)))
                use.add(other.nodes);
        }
        auto nodes = chooseStepSlots(spec, m_spec, use);
        const pid_t supervisor = fork();
        if (supervisor < 0)
            return systemFailure("cannot start the step");
        if (supervisor == 0) {
            // The step supervisor must not keep the lock or the socket open after the job supervisor has died.
            close(lockDescriptor);
            close(m_listener.number());
            const auto& streams = message.descriptors;
            const auto outcome = superviseStep(m_context, step, spec, nodes, client,
                                               {streams[0].number(), streams[1].number(), streams[2].number()});
            std::ignore = m_folder.write(runFiles::ofStep(step, runFiles::outcome), outcome);
            Channel::wake(spoolPathOf(m_folder));
            std::ignore = client.send(encodeRecord(outcome));
            _exit(EXIT_SUCCESS);
        }
        m_stepSupervisors[supervisor] = {step, std::move(nodes), spec.memoryMb > 0};
        if (m_spec.kind == JobKind::Run && !std::exchange(m_submitterHasConnected, true))
            m_submittingSrunsStep = step;
        return {};
    }

    void measureUsage()
    {
        m_lastMeasured = Clock::now();
        auto usage = usageOfEndedChildren();
        m_progress.residentBytes = 0;
        m_progress.processes = 0;
        for (const auto& process : descendantsOf(getpid())) {
            usage.userMilliseconds += process.userMilliseconds;
            usage.systemMilliseconds += process.systemMilliseconds;
            if (!m_stepSupervisors.contains(process.id)) {
                m_progress.residentBytes += process.residentBytes;
                ++m_progress.processes;
            }
        }
        usage.peakBytes = std::max({usage.peakBytes, m_progress.residentBytes, m_progress.measurement.peakBytes});
        m_cgroup.addUsageTo(usage);
        m_progress.measurement = usage;
        std::ignore = m_folder.write(runFiles::progress, m_progress);
    }

    Outcome finalOutcome()
    {
        measureUsage();
        auto outcome = m_outcome.value_or(Outcome());
        auto measurement = m_progress.measurement;
        measurement.signal = std::max(outcome.measurement.signal, m_batchScriptStatus.signal);
        measurement.failure = outcome.measurement.failure;
        if (ranOutOfMemory() && outcome.state != JobState::Timeout && outcome.state != JobState::Cancelled)
            outcome = {.state = JobState::OutOfMemory};
        if (outcome.state == JobState::Failed && measurement.failure.empty())
            measurement.failure = m_outputFiles.diskFullError();
        outcome.measurement = measurement;
        outcome.unixEnd = std::time(nullptr);
        return outcome;
    }

    const LockableFolder& m_folder;
    const RunSpec& m_spec;
    Listener m_listener;
    SignalQueue m_signals{SIGCHLD, SIGTERM};
    CpuBinder m_binder;
    Cgroup m_cgroup{m_spec};
    std::optional<Cgroup> m_batchCgroup;
    JobContext m_context{m_folder, m_spec, m_cgroup, m_binder};
    OutputFiles m_outputFiles{m_spec.appends};
    int m_errorStream = -1;

    DesiredRunState m_desiredState;
    RunProgress m_progress;
    pid_t m_batchScriptPid = 0;
    ExitStatus m_batchScriptStatus;
    /// Maps each step supervisor's process id to its step.
    std::map<pid_t, RunningStep> m_stepSupervisors;
    bool m_stepExceededJobsMemory = false;
    /// For a job that srun submitted, the step whose end also ends the job.
    int m_submittingSrunsStep = -1;
    /// The connection to the salloc that holds this allocation.
    std::optional<Channel> m_salloc;
    bool m_submitterHasConnected = false;

    Clock::duration m_runTime{};
    bool m_isWarningDue = false;
    Clock::time_point m_lastLimitCheck = Clock::now();
    Clock::time_point m_lastMeasured;
    /// For a suspended job, the end of its suspensionNotice.
    Clock::time_point m_sendSigstopAt;
    Clock::time_point m_sendSigkillAt;
    std::optional<Outcome> m_outcome;
};

Result<Outcome> superviseJob(const LockableFolder& folder)
{
    const auto spec = TRY(folder.read<RunSpec>(runFiles::spec));
    auto listener = TRY(Listener::open(folder.path()));
    // Ignore the umask's owner bits, because the supervisor must be able to read its own files.
    if (const auto mask = variableIn(spec.environment, "SLURM_UMASK"); !mask.empty())
        umask(std::strtoul(mask.c_str(), nullptr, 8) & (S_IRWXG | S_IRWXO));
    return JobSupervisor(folder, spec, std::move(listener)).run();
}

} // namespace

int jobSupervisorMain(const std::string& folder)
{
    // Use relative paths, so that the folder can be moved while the job runs.
    const LockableFolder run(".");
    if (chdir(folder.c_str()) != 0 || fcntl(lockDescriptor, F_SETFD, FD_CLOEXEC) != 0 || !run.isLocked()
        || !run.createMarkerOnce(runFiles::claim))
        return EXIT_FAILURE;
    // Fork and exit, because the server waits for this process and must not wait for the job.
    if (const pid_t supervisor = fork(); supervisor != 0)
        _exit(supervisor > 0 ? EXIT_SUCCESS : EXIT_FAILURE);
    std::ignore = signal(SIGPIPE, SIG_IGN);

    const auto supervised = superviseJob(run);
    const auto outcome = supervised ? *supervised : failureOutcome(supervised.error().message());
    // If the disk is full, keep trying until the outcome can be written, unless the run's folder has been removed.
    while (!run.write(runFiles::outcome, outcome) && run.has(runFiles::claim))
        std::this_thread::sleep_for(1s);
    Channel::wake(spoolPathOf(run));
    return EXIT_SUCCESS;
}

} // namespace toroid
