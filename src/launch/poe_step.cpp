// SPDX-License-Identifier: GPL-3.0-only
#include "launch/poe_step.h"

#include "launch/credential.h"
#include "launch/job_variables.h"
#include "launch/signals.h"
#include "launch/slots.h"
#include "launch/step_spec.h"
#include "launch/step_supervisor.h"

#include <algorithm>
#include <csignal>
#include <fcntl.h>
#include <numeric>
#include <sys/wait.h>
#include <unistd.h>

namespace toroid {

PoeStep::PoeStep(StepCredential credential, LockableFolder folder, RunSpec spec, Environment variables)
    : m_credential(std::move(credential))
    , m_folder(std::move(folder))
    , m_spec(std::move(spec))
    , m_variables(std::move(variables))
    , m_slots(m_folder.read<StepSlots>(runFiles::ofStep(m_credential.step, runFiles::stepSlots))
                  .value_or(StepSlots{m_spec.nodes}))
{
    // On a torus the credential has no counts for each node, so all tasks are given to the first node.
    if (m_credential.tasksPerNode.empty())
        m_credential.tasksPerNode = {m_credential.tasks};
    m_credential.tasksPerNode.resize(m_credential.nodes.size());
}

Result<PoeStep> PoeStep::of(const Environment& variables, const Spool& spool)
{
    const auto text = variableIn(variables, credentialVariable);
    if (text.empty())
        return fail("this is not within a step; 'pe run' makes one");
    auto credential = TRY(verifyCredential(text, spool));
    auto folder = spool.runFolder(credential.run);
    if (!folder.isLocked() || folder.has(runFiles::ofStep(credential.step, runFiles::outcome)))
        return fail("Job credential revoked: its step has ended");
    auto spec = TRY(folder.read<RunSpec>(runFiles::spec));
    // Daemons started from outside the job would escape its limits and outlive it.
    if (spec.token != variableIn(variables, runTokenVariable))
        return fail("Invalid job credential: it was made for another job");
    return PoeStep(std::move(credential), std::move(folder), std::move(spec), variables);
}

std::ptrdiff_t PoeStep::indexOf(const std::string& node) const
{
    return std::ranges::find(nodes(), node) - nodes().begin();
}

std::vector<PoeStep::Task> PoeStep::tasksOn(const std::string& node) const
{
    const auto& counts = m_credential.tasksPerNode;
    const auto index = indexOf(node);
    const int first = std::accumulate(counts.begin(), counts.begin() + index, 0);
    std::vector<Task> tasks;
    for (int localId = 0; index < std::ssize(counts) && localId < counts[index]; ++localId)
        tasks.push_back({first + localId});

    // Every task gets the same number of windows on each adapter, so round-robin assignment is enough.
    std::size_t assigned = 0;
    for (const auto& window : m_credential.windows) {
        if (!tasks.empty() && window.starts_with(node + ':'))
            tasks[assigned++ % tasks.size()].windows.push_back(window.substr(node.size() + 1));
    }
    return tasks;
}

Result<> PoeStep::reserveNodesForDaemons(const Words& hosts) const
{
    const auto markerFileFor = [&](const std::string& node) {
        return runFiles::ofStep(m_credential.step, fmt::format("daemon-{}", indexOf(node)));
    };
    for (const auto& node : hosts) {
        if (indexOf(node) == std::ssize(nodes()))
            return fail("Invalid job credential: {} is not one of the step's nodes", excerpt(node));
        if (m_folder.has(markerFileFor(node)) || std::ranges::count(hosts, node) > 1)
            return fail("Job credential replayed: {} may have only one daemon", node);
    }
    for (const auto& node : hosts)
        TRY(withErrorContext("cannot claim " + node, m_folder.createMarkerOnce(markerFileFor(node))));
    return {};
}

Environment PoeStep::variablesOn(const std::string& node) const
{
    auto variables = m_variables;
    const auto slots = std::ranges::find(m_spec.nodes, node, &NodeSlots::node);
    // An empty configuration will do: nodeVariables() reads it only for CUDA_VISIBLE_DEVICES and its like, which
    // setSlotVariables() sets below.
    overlay(variables, nodeVariables(slots != m_spec.nodes.end() ? *slots : NodeSlots{node},
                                     static_cast<int>(indexOf(node)), ClusterConfig()));
    if (const auto stepNode = std::ranges::find(m_slots.nodes, node, &NodeSlots::node);
        stepNode != m_slots.nodes.end()) {
        setSlotVariables(variables, m_spec, *stepNode, stepNode->gpus);
        renumberVisibleGpus(variables, m_slots.openableGpus);
    }
    Words numbers;
    for (const auto& task : tasksOn(node))
        numbers.push_back(std::to_string(task.number));
    variables["SLURM_GTIDS"] = joined(numbers, ",");
    return variables;
}

Words PoeStep::adapters() const
{
    Words names;
    // Each window is `node:adapter:window`.
    for (const auto& window : m_credential.windows) {
        if (const auto adapter = split(window, ':').at(1); !contains(names, adapter))
            names.emplace_back(adapter);
    }
    return names;
}

void PoeStep::recordFailure(const std::string& node, const std::string& daemon, ExitStatus status) const
{
    const auto path = m_folder.file(runFiles::ofStep(m_credential.step, runFiles::daemonFailures));
    const auto name = excerpt(split(daemon, '/').back());
    if (const auto file = Descriptor::open(path, O_WRONLY | O_CREAT | O_APPEND))
        std::ignore = writeAll(file->number(), fmt::format("{}: {}: {}\n", node, name, describeFailure(status)));
}

Result<ExitStatus> PoeStep::runDaemons(const Words& hosts, const Words& command,
                                       const std::function<void()>& onStarted) const
{
    TRY(reserveNodesForDaemons(hosts));
    // A signal for the step reaches this process too. It is for the daemons to handle, so it must not end the wait.
    const SignalQueue signalQueue{SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2};
    std::map<pid_t, std::string> daemons;
    const auto signalDaemons = [&](int number) {
        for (const auto& daemon : daemons)
            kill(daemon.first, number);
    };
    for (const auto& node : hosts) {
        const auto daemon = startProcess({.command = command,
                                          .environment = variablesOn(node),
                                          .streams = {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}});
        if (!daemon) {
            signalDaemons(SIGKILL);
            return fail("{}: {}", node, daemon.error().message());
        }
        daemons[*daemon] = node;
    }
    onStarted();

    ExitStatus highestStatus;
    while (!daemons.empty()) {
        // Only SIGTERM is forwarded: poe sends it to this process alone, and has no other way to end its daemons.
        if (std::ranges::count(signalQueue.wait({}, std::chrono::minutes(1)), SIGTERM) > 0)
            signalDaemons(SIGTERM);
        int waitStatus = 0;
        for (pid_t child = 0; (child = waitpid(-1, &waitStatus, WNOHANG)) > 0;) {
            const auto daemon = daemons.extract(child);
            if (const auto status = ExitStatus::ofWait(waitStatus); daemon && !status.isSuccess()) {
                recordFailure(daemon.mapped(), command.front(), status);
                highestStatus = std::ranges::max(highestStatus, status, {}, &ExitStatus::number);
            }
        }
    }
    return highestStatus;
}

} // namespace toroid
