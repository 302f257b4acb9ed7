// SPDX-License-Identifier: GPL-3.0-only
#include "launch/step_supervisor.h"

#include "launch/job_events.h"
#include "launch/job_files.h"
#include "launch/process_tree.h"
#include "launch/signals.h"
#include "launch/slots.h"

#include <algorithm>
#include <climits>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <list>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

namespace toroid {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

/// Forwards one stream of a task with the task's number before each line, for `srun --label`.
struct OutputLabeller {
    static constexpr std::size_t longestLine = 1U << 16U;

    Descriptor source;
    int target = -1;
    std::string label;
    /// The start of a line whose end hasn't been read yet.
    std::string partialLine;
    /// Complete lines that haven't been written yet. Nothing more is read until they have been.
    std::string pendingOutput;
    std::string failure;

    /// Forwards what it can without blocking. Returns false at the end of the stream or after a write error; closing
    /// the source then gives the task a broken pipe.
    bool forward()
    {
        if (pollfd watched{source.number(), POLLIN, 0}; pendingOutput.empty() && poll(&watched, 1, 0) > 0)
            append(readSome(source.number()));
        for (pollfd watched{target, POLLOUT, 0}; !pendingOutput.empty() && poll(&watched, 1, 0) > 0;) {
            // Write whole lines of at most PIPE_BUF bytes in all, which a pipe that is ready takes without blocking.
            const auto lastLineEnd = pendingOutput.rfind('\n', PIPE_BUF - 1);
            const auto size = lastLineEnd != std::string::npos ? lastLineEnd + 1 : PIPE_BUF;
            if (const auto written = writeAll(target, std::string_view(pendingOutput).substr(0, size)); !written) {
                const bool readerHasGone = (watched.revents & POLLERR) != 0;
                failure = readerHasGone ? "" : "cannot write the tasks' output: " + written.error().message();
                return false;
            }
            pendingOutput.erase(0, size);
        }
        return source || !pendingOutput.empty();
    }

    /// Empty `newBytes` mean the end of the stream.
    void append(const std::string& newBytes)
    {
        partialLine += newBytes;
        if (!partialLine.empty() && !partialLine.ends_with('\n')
            && (newBytes.empty() || partialLine.size() > longestLine))
            partialLine += '\n';
        const auto lines = split(partialLine, '\n');
        for (const auto line : std::span(lines).first(lines.size() - 1))
            pendingOutput += fmt::format("{}{}\n", label, line);
        partialLine = std::string(lines.back());
        if (newBytes.empty())
            source = {};
    }
};

class StepSupervisor {
public:
    StepSupervisor(const JobContext& context, int step, const StepSpec& spec, const std::vector<NodeSlots>& nodes,
                   const Channel& client, const std::array<int, 3>& streams)
        : m_context(context)
        , m_step(step)
        , m_spec(spec)
        , m_nodes(nodes)
        , m_client(&client)
        , m_streams(streams)
    {
    }

    Outcome run()
    {
        adoptOrphans();
        if (const auto started = startTasks(); !started)
            m_failure = started.error().message();
        for (m_isKilling = !m_failure.empty(); reap() || (!m_labellers.empty() && !m_stopState);) {
            // When the tasks have exited, kill any processes that they left behind.
            if (m_isKilling || m_tasks.empty())
                signalAll(SIGKILL);
            waitForEvents();
        }
        checkMemory();
        if (m_cgroup)
            m_cgroup->remove();
        auto outcome = m_failure.empty() ? outcomeOf(m_worstStatus) : failureOutcome(m_failure);
        if (m_stopState)
            outcome.state = *m_stopState;
        const auto usage = usageOfEndedChildren();
        outcome.measurement.userMilliseconds = usage.userMilliseconds;
        outcome.measurement.systemMilliseconds = usage.systemMilliseconds;
        outcome.measurement.peakBytes = usage.peakBytes;
        return outcome;
    }

private:
    Result<> startTasks()
    {
        auto stepEnvironment = m_spec.environment;
        for (const auto& [variable, text] : m_spec.files) {
            stepEnvironment[variable] =
                std::filesystem::absolute(m_context.folder.file(runFiles::ofStep(m_step, variable)));
            TRY(replaceFile(stepEnvironment[variable], text));
        }
        stepEnvironment[eventFolderVariable] = std::filesystem::absolute(m_context.folder.file(runFiles::events));

        const auto stepSlots = mergedSlots(m_nodes);
        const auto& group = m_cgroup.emplace(TRY(m_context.group.createChild(
            fmt::format("step-{}", m_step), m_context.limitsFor(stepSlots, m_spec.memoryMb))));
        for (const auto& limit : group.unenforced()) {
            if (!contains(m_context.group.unenforced(), limit))
                tellUser(fmt::format("warning: the step's own limit on {} isn't enforced", limit));
        }
        if (!m_spec.launcher.empty())
            TRY(m_context.folder.write(runFiles::ofStep(m_step, runFiles::stepSlots),
                                       StepSlots{m_nodes, group.openableGpus()}));
        if (const auto sorted =
                m_spec.sortsMemory ? sortFreePages(m_context.binder.numaNodesOf(stepSlots.cpus)) : Result<>();
            !sorted)
            tellUser("warning: cannot sort the free pages: " + sorted.error().message());

        const auto taskSlots = chooseTaskSlots(m_spec, m_nodes);
        for (int number = 0; number < std::ssize(m_spec.tasks); ++number)
            TRY(startTask(number, taskSlots[number], group, stepEnvironment));
        return {};
    }

    Result<> startTask(int number, const NodeSlots& ownSlots, const Cgroup& stepGroup,
                       const Environment& stepEnvironment)
    {
        const auto& task = m_spec.tasks[number];
        ProcessSpec process{
            .command = task.command, .environment = stepEnvironment, .folder = m_spec.folder, .streams = m_streams};
        overlay(process.environment, task.environment);
        // A task without a node is a launcher such as poe, which counts as being on the step's first node.
        if (const auto node =
                task.node.empty() ? m_nodes.begin() : std::ranges::find(m_nodes, task.node, &NodeSlots::node);
            node != m_nodes.end())
            setSlotVariables(process.environment, m_context.spec, *node,
                             task.node.empty() ? node->gpus : ownSlots.gpus);
        Descriptor input;
        if (!task.inputPath.empty()) {
            input = TRY(openInput(task.inputPath));
            process.streams[STDIN_FILENO] = input.number();
        }
        std::vector<Descriptor> pipeEnds;
        for (const auto& [stream, path] :
             {std::pair(STDOUT_FILENO, task.outputPath), {STDERR_FILENO, task.errorPath}}) {
            if (!path.empty())
                process.streams[stream] = TRY(m_outputFiles.open(path));
            if (!m_spec.labels)
                continue;
            auto pipe = TRY(Pipe::create());
            const auto width = std::to_string(m_spec.tasks.size() - 1).size();
            m_labellers.push_back(
                {std::move(pipe.reading), process.streams[stream], fmt::format("{:>{}}: ", number, width)});
            process.streams[stream] = pipeEnds.emplace_back(std::move(pipe.writing)).number();
        }
        // The tasks share the step's memory, so a task needs its own cgroup only to confine its CPUs or GPUs.
        std::optional<Cgroup> taskGroup;
        if (const auto& confinement = m_context.spec.execution.confinement; confinement.cores || confinement.devices)
            taskGroup.emplace(
                TRY(stepGroup.createChild(fmt::format("task-{}", number), m_context.limitsFor(ownSlots))));
        m_tasks[TRY(m_context.start(std::move(process), taskGroup ? *taskGroup : stepGroup, ownSlots.cpus,
                                    m_spec.bindsMemory))] = number;
        return {};
    }

    /// Collects the child processes that have exited. Returns false when no child is left.
    bool reap()
    {
        int status = 0;
        pid_t child = 0;
        while ((child = waitpid(-1, &status, WNOHANG)) > 0) {
            const auto task = m_tasks.extract(child);
            const auto exit = ExitStatus::ofWait(status);
            if (task && !m_firstExit)
                m_firstExit = Clock::now();
            if (!task || exit.isSuccess() || m_isKilling)
                continue;
            m_worstStatus = exit.number() > m_worstStatus.number() ? exit : m_worstStatus;
            m_isKilling = m_spec.killsOnBadExit;
            reportFailure(task.mapped(), exit);
        }
        return child == 0;
    }

    /// A launcher's exit status doesn't say which task failed. If poe's daemons have recorded on which nodes they
    /// failed, those lines are printed instead.
    void reportFailure(int task, ExitStatus exit) const
    {
        const auto culprit =
            !m_spec.launcher.empty()
                ? m_spec.launcher
                : fmt::format("{}: task {}", variableIn(m_spec.tasks[task].environment, "SLURMD_NODENAME"), task);
        auto failures =
            readFile(m_context.folder.file(runFiles::ofStep(m_step, runFiles::daemonFailures))).value_or("");
        if (failures.empty())
            failures = fmt::format("{}: {}", culprit, describeFailure(exit));
        for (const auto line : splitLines(trimmed(failures)))
            tellUser(fmt::format("error: {}", line));
    }

    void tellUser(std::string_view message) const
    {
        writeUnlessFull(m_streams[STDERR_FILENO], fmt::format("srun: {}\n", message));
    }

    /// Ends the step once the kernel has killed any of its processes for lack of memory.
    void checkMemory()
    {
        m_lastMemoryCheck = Clock::now();
        if (m_stopState || !m_cgroup || !m_cgroup->ranOutOfMemory())
            return;
        stop(JobState::OutOfMemory);
        tellUser(fmt::format("error: step {}.{}: Out Of Memory", m_context.spec.label, m_step));
    }

    static void signalAll(int signal)
    {
        for (const auto& process : descendantsOf(getpid()))
            kill(process.id, signal);
    }

    void stop(JobState state)
    {
        m_stopState = m_stopState.value_or(state);
        m_worstStatus = m_worstStatus.isSuccess() ? ExitStatus{.signal = SIGKILL} : m_worstStatus;
        m_isKilling = true;
    }

    void waitForEvents()
    {
        std::vector<int> watched{m_client != nullptr ? m_client->number() : -1};
        bool hasUnwrittenOutput = false;
        for (const auto& labeller : m_labellers) {
            watched.push_back(labeller.pendingOutput.empty() ? labeller.source.number() : -1);
            hasUnwrittenOutput = hasUnwrittenOutput || !labeller.pendingOutput.empty();
        }
        std::ignore = m_signals.wait(watched, hasUnwrittenOutput ? 5ms : m_isKilling || m_tasks.empty() ? 50ms : 1s);
        m_labellers.remove_if([this](OutputLabeller& labeller) {
            const bool isOpen = labeller.forward();
            m_failure = m_failure.empty() ? labeller.failure : m_failure;
            return !isOpen;
        });
        if (m_client != nullptr && m_client->isReadable()) {
            // If the tasks have exited, a signal means that the user won't wait for the remaining output.
            if (const auto message = m_client->receive(); message && !m_tasks.empty()) {
                signalAll(parseCount(message->bytes).value_or(0));
            } else {
                m_client = nullptr;
                stop(JobState::Cancelled);
            }
        }
        if (Clock::now() - m_lastMemoryCheck >= 500ms)
            checkMemory();
        if (m_spec.allowedSeconds > 0 && !m_tasks.empty())
            enforceTimeLimit();
        if (m_spec.waitSeconds > 0 && m_firstExit && !m_tasks.empty() && !m_isKilling
            && Clock::now() - *m_firstExit >= Seconds(m_spec.waitSeconds)) {
            tellUser(fmt::format("First task exited {}s ago", m_spec.waitSeconds));
            stop(JobState::Cancelled);
        }
    }

    /// Stops the step at its time limit. Time during which the job is suspended doesn't count.
    void enforceTimeLimit()
    {
        const auto elapsed = Clock::now() - m_lastLimitCheck;
        if (elapsed < 500ms)
            return;
        m_lastLimitCheck += elapsed;
        if (!m_context.folder.read<DesiredRunState>(runFiles::desiredState).value_or(DesiredRunState()).isSuspended)
            m_runTime += elapsed;
        if (m_runTime >= Seconds(m_spec.allowedSeconds))
            stop(JobState::Timeout);
    }

    const JobContext& m_context;
    int m_step;
    const StepSpec& m_spec;
    const std::vector<NodeSlots>& m_nodes;
    const Channel* m_client;
    std::array<int, 3> m_streams;
    SignalQueue m_signals{SIGCHLD};
    OutputFiles m_outputFiles{m_spec.appends};
    Clock::time_point m_lastLimitCheck = Clock::now();
    Clock::time_point m_lastMemoryCheck = Clock::now();
    Clock::duration m_runTime{};
    std::optional<Clock::time_point> m_firstExit;
    std::optional<Cgroup> m_cgroup;
    /// Maps the process id of each running task to its task number.
    std::map<pid_t, int> m_tasks;
    std::list<OutputLabeller> m_labellers;
    ExitStatus m_worstStatus;
    /// Why stop() ended the step, if it did.
    std::optional<JobState> m_stopState;
    std::string m_failure;
    bool m_isKilling = false;
};

} // namespace

CgroupLimits JobContext::limitsFor(const NodeSlots& ownSlots, std::int64_t memoryMb) const
{
    return {binder.cpusFor(ownSlots.cpus), ownSlots.gpus, memoryMb};
}

Result<pid_t> JobContext::start(ProcessSpec process, const Cgroup& ownGroup, const std::vector<int>& cpus,
                                bool bindsMemory) const
{
    const auto& confinement = spec.execution.confinement;
    process.environment[runTokenVariable] = spec.token;
    renumberVisibleGpus(process.environment, ownGroup.openableGpus());
    process.startsSession = true;
    process.prepare = [&] {
        ownGroup.join();
        // Also bind for ConstrainCores, so that the process stays on its cores where no cgroup enforces that.
        if (confinement.bindsTasks || confinement.cores)
            binder.bind(cpus, bindsMemory);
    };
    return startProcess(process);
}

std::string describeFailure(ExitStatus status)
{
    if (status.signal == 0)
        return "Exited with " + status.text();
    return strsignal(status.signal); // NOLINT(concurrency-mt-unsafe): glibc has a buffer for each thread.
}

Outcome outcomeOf(ExitStatus status)
{
    return {.state = status.isSuccess() ? JobState::Completed : JobState::Failed,
            .exitCode = status.code,
            .unixEnd = std::time(nullptr),
            .measurement = {.signal = status.signal}};
}

Outcome failureOutcome(std::string reason)
{
    auto outcome = outcomeOf({.code = 1});
    outcome.measurement.failure = std::move(reason);
    return outcome;
}

Outcome superviseStep(const JobContext& context, int step, const StepSpec& spec, const std::vector<NodeSlots>& nodes,
                      const Channel& client, const std::array<int, 3>& streams)
{
    return StepSupervisor(context, step, spec, nodes, client, streams).run();
}

} // namespace toroid
