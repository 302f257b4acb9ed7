// SPDX-License-Identifier: GPL-3.0-only
#include "launch/step_supervisor.h"

#include "launch/job_files.h"
#include "launch/process_tree.h"
#include "launch/signals.h"

#include <algorithm>
#include <climits>
#include <csignal>
#include <fcntl.h>
#include <filesystem>
#include <list>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

namespace toroid {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

/// Passes on what a task writes, with its number before each line.
struct Labeller {
    static constexpr std::size_t longestLine = 1U << 16U;

    Descriptor source;
    int target = -1;
    std::string label;
    std::string unfinished;
    /// Whole lines that the target hasn't taken yet. Nothing more is read until it has.
    std::string waiting;
    std::string failure;

    /// It never waits. False at the end; closing the source then tells a task that its reader has gone.
    bool relay()
    {
        if (pollfd watched{source.number(), POLLIN, 0}; waiting.empty() && poll(&watched, 1, 0) > 0)
            take(readSome(source.number()));
        for (pollfd watched{target, POLLOUT, 0}; !waiting.empty() && poll(&watched, 1, 0) > 0;) {
            const auto lastEnd = waiting.rfind('\n', PIPE_BUF - 1);
            const auto size = lastEnd != std::string::npos ? lastEnd + 1 : PIPE_BUF;
            if (const auto written = writeAll(target, std::string_view(waiting).substr(0, size)); !written) {
                failure = (watched.revents & POLLERR) != 0
                              ? ""
                              : "cannot write the tasks' output: " + written.error().message();
                return false;
            }
            waiting.erase(0, size);
        }
        return source || !waiting.empty();
    }

    void take(const std::string& more)
    {
        unfinished += more;
        if (!unfinished.empty() && !unfinished.ends_with('\n') && (more.empty() || unfinished.size() > longestLine))
            unfinished += '\n';
        const auto lines = split(unfinished, '\n');
        for (const auto line : std::span(lines).first(lines.size() - 1))
            waiting += fmt::format("{}{}\n", label, line);
        unfinished = std::string(lines.back());
        if (more.empty())
            source = {};
    }
};

class Supervisor {
public:
    Supervisor(const JobSite& site, int step, const StepOrder& order, const Channel& client,
               const std::array<int, 3>& streams)
        : m_site(site)
        , m_step(step)
        , m_order(order)
        , m_client(&client)
        , m_streams(streams)
    {
    }

    Outcome run()
    {
        adoptOrphans();
        if (const auto started = startTasks(); !started)
            m_failure = started.error().message();
        for (m_isKilling = !m_failure.empty(); reap() || (!m_labellers.empty() && !m_verdict);) {
            // What the tasks leave behind goes with them.
            if (m_isKilling || m_tasks.empty())
                signalAll(SIGKILL);
            waitForNews();
        }
        auto outcome = m_failure.empty() ? outcomeOf(m_worst) : failureOutcome(m_failure);
        if (m_verdict)
            outcome.state = *m_verdict;
        const auto used = usageOfEndedChildren();
        outcome.measurement.userMilliseconds = used.userMilliseconds;
        outcome.measurement.systemMilliseconds = used.systemMilliseconds;
        outcome.measurement.peakBytes = used.peakBytes;
        return outcome;
    }

private:
    Result<> startTasks()
    {
        auto shared = m_order.environment;
        for (const auto& [variable, text] : m_order.files) {
            shared[variable] = std::filesystem::absolute(m_site.folder.file(runFiles::ofStep(m_step, variable)));
            TRY(replaceFile(shared[variable], text));
        }
        for (int number = 0; number < std::ssize(m_order.tasks); ++number)
            TRY(startTask(number, shared));
        return {};
    }

    Result<> startTask(int number, const Environment& shared)
    {
        const auto& task = m_order.tasks[number];
        ProcessSpec spec{
            .command = task.command, .environment = shared, .folder = m_order.folder, .streams = m_streams};
        overlay(spec.environment, task.environment);
        Descriptor input;
        if (!task.inputPath.empty()) {
            input = TRY(openInput(task.inputPath));
            spec.streams[0] = input.number();
        }
        std::vector<Descriptor> pipeEnds;
        for (const auto& [stream, path] : {std::pair(1, task.outputPath), {2, task.errorPath}}) {
            if (!path.empty())
                spec.streams[stream] = TRY(m_files.open(path));
            if (!m_order.labels)
                continue;
            auto pipe = TRY(Pipe::create());
            const auto width = std::to_string(m_order.tasks.size() - 1).size();
            m_labellers.push_back(
                {std::move(pipe.reading), spec.streams[stream], fmt::format("{:>{}}: ", number, width)});
            spec.streams[stream] = pipeEnds.emplace_back(std::move(pipe.writing)).number();
        }
        m_tasks[TRY(m_site.start(std::move(spec), task.cpus, m_order.bindsMemory))] = number;
        return {};
    }

    /// False when no child is left.
    bool reap()
    {
        int status = 0;
        pid_t child = 0;
        while ((child = waitpid(-1, &status, WNOHANG)) > 0) {
            const auto task = m_tasks.extract(child);
            const auto exit = ExitStatus::ofWait(status);
            if (!task || exit.isSuccess() || m_isKilling)
                continue;
            m_worst = exit.number() > m_worst.number() ? exit : m_worst;
            m_isKilling = m_order.killsOnBadExit;
            const auto& variables = m_order.tasks[task.mapped()].environment;
            const auto how =
                exit.signal != 0
                    ? std::string(sigdescr_np(exit.signal) != nullptr ? sigdescr_np(exit.signal) : "Killed")
                    : "Exited with " + exit.text();
            writeUnlessFull(m_streams[2], fmt::format("srun: error: {}: task {}: {}\n",
                                                      variableIn(variables, "SLURMD_NODENAME"), task.mapped(), how));
        }
        return child == 0;
    }

    static void signalAll(int signal)
    {
        for (const auto& process : descendantsOf(getpid()))
            kill(process.id, signal);
    }

    void stop(JobState verdict)
    {
        m_verdict = m_verdict.value_or(verdict);
        m_worst = m_worst.isSuccess() ? ExitStatus{.signal = SIGKILL} : m_worst;
        m_isKilling = true;
    }

    void waitForNews()
    {
        std::vector<int> watched{m_client != nullptr ? m_client->number() : -1};
        bool isStalled = false;
        for (const auto& labeller : m_labellers) {
            watched.push_back(labeller.waiting.empty() ? labeller.source.number() : -1);
            isStalled = isStalled || !labeller.waiting.empty();
        }
        std::ignore = m_signals.wait(watched, isStalled ? 5ms : m_isKilling || m_tasks.empty() ? 50ms : 1s);
        m_labellers.remove_if([this](Labeller& labeller) {
            const bool goesOn = labeller.relay();
            m_failure = m_failure.empty() ? labeller.failure : m_failure;
            return !goesOn;
        });
        if (m_client != nullptr && m_client->hasNews()) {
            // Once the tasks have gone, a signal can only be meant for the wait for a slow reader.
            if (const auto message = m_client->receive(); message && !m_tasks.empty()) {
                signalAll(parseCount(message->bytes).value_or(0));
            } else {
                m_client = nullptr;
                stop(JobState::Cancelled);
            }
        }
        if (m_order.allowedSeconds > 0 && !m_tasks.empty())
            enforceLimit();
    }

    /// Time in which the job is suspended doesn't count.
    void enforceLimit()
    {
        const auto passed = Clock::now() - m_timedUntil;
        if (passed < 500ms)
            return;
        m_timedUntil += passed;
        if (!m_site.folder.read<DesiredRunState>(runFiles::wishes).value_or(DesiredRunState()).isSuspended)
            m_runTime += passed;
        if (m_runTime >= Seconds(m_order.allowedSeconds))
            stop(JobState::Timeout);
    }

    const JobSite& m_site;
    int m_step;
    const StepOrder& m_order;
    const Channel* m_client;
    std::array<int, 3> m_streams;
    SignalQueue m_signals{SIGCHLD};
    OutputFiles m_files{m_order.appends};
    Clock::time_point m_timedUntil = Clock::now();
    Clock::duration m_runTime{};
    /// Those that still run, with their numbers.
    std::map<pid_t, int> m_tasks;
    std::list<Labeller> m_labellers;
    ExitStatus m_worst;
    std::optional<JobState> m_verdict;
    std::string m_failure;
    bool m_isKilling = false;
};

} // namespace

Result<pid_t> JobSite::start(ProcessSpec spec, const std::vector<int>& cpus, bool bindsMemory) const
{
    const auto& confinement = order.execution.confinement;
    // Where no cgroup holds a job to its cores, this still keeps it there unless it chooses otherwise.
    const auto bound = !cpus.empty() && confinement.bindsTasks       ? cpus
                       : confinement.bindsTasks || confinement.cores ? allCpus()
                                                                     : std::vector<int>();
    spec.environment[runTokenVariable] = order.token;
    spec.leadsSession = true;
    spec.prepare = [&] {
        group.join();
        binder.bind(bound, bindsMemory);
    };
    return startProcess(spec);
}

std::vector<int> JobSite::allCpus() const
{
    std::vector<int> cpus;
    for (const auto& node : order.nodes)
        cpus.insert(cpus.end(), node.cpus.begin(), node.cpus.end());
    return cpus;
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

Outcome superviseStep(const JobSite& site, int step, const StepOrder& order, const Channel& client,
                      const std::array<int, 3>& streams)
{
    return Supervisor(site, step, order, client, streams).run();
}

} // namespace toroid
