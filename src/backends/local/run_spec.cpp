// SPDX-License-Identifier: GPL-3.0-only
#include "backends/local/run_spec.h"

#include "backends/local/environment_store.h"
#include "cluster/file_patterns.h"
#include "commands/shell.h"
#include "launch/credential.h"
#include "launch/job_variables.h"
#include "launch/process.h"
#include "launch/slots.h"
#include "slurmtext/resource_values.h"

#include <algorithm>
#include <climits>
#include <filesystem>
#include <numeric>
#include <unistd.h>

namespace toroid {
namespace {

/// Asks for `neededCount` of the `count` CPUs or GPUs that are numbered from `first`.
SlotRequest requestFromRange(int first, std::int64_t count, std::int64_t neededCount)
{
    SlotRequest request{std::vector<int>(count), static_cast<int>(neededCount)};
    std::iota(request.choices.begin(), request.choices.end(), first);
    return request;
}

/// Returns the GPUs that the scheduler has chosen, whole or for their shards.
std::vector<int> chosenGpus(const NodeConfig& node, const NodeShare& share, int firstGpu)
{
    std::vector<int> gpus;
    for (int device = 0; device < std::min(std::ssize(node.gpuDevices), std::ssize(share.parts)); ++device) {
        if (share.parts[device] > 0)
            gpus.push_back(firstGpu + device);
    }
    return gpus;
}

/// Leaves out the specialised cores, and keeps to the sockets that the scheduler has chosen, if it has.
std::vector<int> chooseCpus(const NodeConfig& node, const NodeShare* share, int firstCpu, const SlotUse& use)
{
    const auto pick = [&](int first, int count, int neededCount) {
        auto request = requestFromRange(firstCpu + first, count, neededCount);
        std::erase_if(request.choices,
                      [&](int cpu) { return node.specialisedCores.contains((cpu - firstCpu) / node.cpusPerCore()); });
        return pickLeastUsed(request, use.cpus);
    };
    const int neededCount = share != nullptr ? share->cpus + share->oversubscribedCpus : node.cpus;
    const int cpusPerSocket = node.cpus / node.sockets;
    std::vector<int> cpus;
    for (auto part = node.gpuDevices.size(); share != nullptr && part < share->parts.size(); ++part) {
        const auto socket = static_cast<int>(part - node.gpuDevices.size());
        std::ranges::copy(pick(socket * cpusPerSocket, cpusPerSocket, share->parts[part]), std::back_inserter(cpus));
    }
    return std::ssize(cpus) == neededCount ? cpus : pick(0, node.cpus, neededCount);
}

} // namespace

std::vector<NodeSlots> chooseSlots(const Job& job, const ClusterConfig& config,
                                   const std::vector<NodeSlots>& slotsInUse)
{
    SlotUse use;
    use.add(slotsInUse);
    // The computer's CPUs and GPUs are dealt out to the virtual nodes in order, so each node has a consecutive range.
    // Within a node's range of GPUs, so has each GPU type.
    std::vector<NodeSlots> selection;
    int firstCpu = 0;
    int firstGpu = 0;
    const auto& jobResources = job.allocation.resources;
    for (int number = 0; number < config.nodes.count(); ++number) {
        const auto& node = config.nodes[number];
        const auto* share = jobResources.shareOf(number);
        NodeSlots nodeSlots{node.name};
        const bool hasChosenGpus = share != nullptr && !share->parts.empty();
        if (hasChosenGpus)
            nodeSlots.gpus = chosenGpus(node, *share, firstGpu);
        for (const auto& [name, amount] : node.gres.items) {
            if (gresKind(name) != "gpu")
                continue;
            const auto neededCount = hasChosenGpus ? 0 : share != nullptr ? share->gres[name] : amount;
            std::ranges::copy(pickLeastUsed(requestFromRange(firstGpu, amount, neededCount), use.gpus),
                              std::back_inserter(nodeSlots.gpus));
            firstGpu += static_cast<int>(amount);
        }
        if (jobResources.nodes.contains(number)) {
            nodeSlots.cpus = chooseCpus(node, share, firstCpu, use);
            selection.push_back(std::move(nodeSlots));
        }
        firstCpu += node.cpus;
    }
    return selection;
}

RunSpec runSpecFor(const Job& job, const ClusterState& state, const Spool& spool, std::vector<NodeSlots> nodes)
{
    const auto& config = *state.config;
    const auto& request = *job.request;
    RunSpec spec{
        .number = job.startNumber,
        .job = job.id,
        .label = job.label(),
        .token = randomToken(),
        .kind = request.kind,
        .expectsClient = request.kind != JobKind::Batch && !request.script.empty(),
        .arguments = request.arguments,
        .folder = request.workDirectory,
        .jobVariables = jobVariables(job, state, nodes),
        .inputPath = inputPathOf(job, config),
        .outputPath = outputPathOf(job, config),
        .errorPath = errorPathOf(job, config),
        .appends = request.appendsOutput,
        .nodes = std::move(nodes),
        .memoryMb = job.size().memoryMb,
        .execution = config.execution,
        .warningSignal = request.warningSignal,
        .warningTime = request.warningTime,
        .warnsBatchShell = request.warnsBatchShell,
    };
    auto submitted = EnvironmentStore::read(spool, job);
    spec.environment = std::move(submitted.exported);
    const auto path = variableIn(spec.environment, "PATH");
    // PATH begins with the folder that linkCommands() fills. The colon is PATH's separator, not part of its name.
    spec.jobVariables["PATH"] = spool.file("bin:") + (path.empty() ? "/usr/local/bin:/usr/bin:/bin" : path);
    spec.jobVariables["TOROID_DB"] = spool.databasePath();
    spec.jobVariables["SLURM_SUBMIT_DIR"] = submitted.submitFolder;
    std::array<char, HOST_NAME_MAX + 1> host{};
    gethostname(host.data(), host.size() - 1);
    spec.jobVariables["SLURM_SUBMIT_HOST"] = host.data();
    if (!request.workDirectory.empty())
        spec.environment["PWD"] = request.workDirectory;
    return spec;
}

Result<StepCredential> stepCredentialFor(JobId id, int number, const ClusterState& state)
{
    const auto* job = state.jobs.find(id);
    const auto steps = job != nullptr ? std::span(job->steps) : std::span<const Step>();
    const auto step = std::ranges::find(steps, number, &Step::number);
    if (job == nullptr || step == steps.end() || step->state != JobState::Running)
        return fail("Job/step already completing or completed");
    StepCredential credential{
        .run = job->startNumber, .step = number, .tasksPerNode = step->tasksPerNode, .tasks = step->tasks};
    for (const int node : TRY(parsePlaces(step->nodeList, *state.config)).nodes)
        credential.nodes.push_back(state.config->nodes[node].name);
    for (const auto& adapterAllocation : step->adapterAllocations) {
        for (const int window : adapterAllocation.windows)
            credential.windows.push_back(
                fmt::format("{}:{}:{}", adapterAllocation.node, adapterAllocation.adapter, window));
    }
    return credential;
}

Result<> linkCommands(const Spool& spool)
{
    namespace fs = std::filesystem;
    const auto program = TRY(toroidctlProgram());
    const LockableFolder folder(spool.file("bin"));
    TRY(folder.create());
    Words names{"toroidctl"};
    for (const auto& slurmProgram : programs()) {
        const bool isNamedLikeSlurmCommand = slurmProgram.name.starts_with('s');
        if (isNamedLikeSlurmCommand)
            names.emplace_back(slurmProgram.name);
    }
    // Replace each link atomically, because running jobs may be using it.
    for (const auto& name : names) {
        std::error_code error;
        fs::remove(folder.file("draft"), error);
        fs::create_symlink(program, folder.file("draft"), error);
        if (!error)
            fs::rename(folder.file("draft"), folder.file(name), error);
        if (error)
            return fail("cannot create {}: {}", folder.file(name), error.message());
    }
    return {};
}

} // namespace toroid
