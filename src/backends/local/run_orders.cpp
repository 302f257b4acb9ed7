// SPDX-License-Identifier: GPL-3.0-only
#include "backends/local/run_orders.h"

#include "cluster/file_patterns.h"
#include "commands/shell.h"
#include "config/setting_values.h"
#include "launch/credential.h"
#include "launch/job_variables.h"
#include "launch/process.h"

#include <algorithm>
#include <climits>
#include <filesystem>
#include <unistd.h>

namespace toroid {
namespace {

/// `wanted` of the numbers from `first`, of which there are `count`.
std::vector<int> leastUsed(int first, std::int64_t count, std::int64_t wanted, const std::map<int, int>& users)
{
    std::vector<std::pair<int, int>> ranked;
    for (int number = first; number < first + count; ++number)
        ranked.emplace_back(users.contains(number) ? users.at(number) : 0, number);
    std::ranges::sort(ranked);
    std::vector<int> chosen;
    for (const auto& [use, number] : std::span(ranked).first(std::min(wanted, count)))
        chosen.push_back(number);
    std::ranges::sort(chosen);
    return chosen;
}

} // namespace

std::vector<NodeSlots> chooseSlots(const Job& job, const ClusterConfig& config, const std::vector<NodeSlots>& taken)
{
    std::map<int, int> cpuUsers;
    std::map<int, int> gpuUsers;
    for (const auto& other : taken) {
        std::ranges::for_each(other.cpus, [&](int cpu) { ++cpuUsers[cpu]; });
        std::ranges::for_each(other.gpus, [&](int gpu) { ++gpuUsers[gpu]; });
    }
    // Virtual nodes take the computer's CPUs and GPUs in turn, and so do a node's types of GPU.
    std::vector<NodeSlots> chosen;
    int firstCpu = 0;
    int firstGpu = 0;
    const auto& held = job.allocation.resources;
    for (int number = 0; number < config.nodes.count(); ++number) {
        const auto& node = config.nodes[number];
        const auto* share = held.shareOf(number);
        NodeSlots given{node.name};
        for (const auto& [name, amount] : node.gres.items) {
            if (gresKind(name) != "gpu")
                continue;
            std::ranges::copy(leastUsed(firstGpu, amount, share != nullptr ? share->gres[name] : amount, gpuUsers),
                              std::back_inserter(given.gpus));
            firstGpu += static_cast<int>(amount);
        }
        if (held.nodes.contains(number)) {
            given.cpus = leastUsed(firstCpu, node.cpus,
                                   share != nullptr ? share->cpus + share->oversubscribedCpus : node.cpus, cpuUsers);
            chosen.push_back(std::move(given));
        }
        firstCpu += node.cpus;
    }
    return chosen;
}

RunOrder runOrderFor(const Job& job, const ClusterState& state, const Spool& spool, std::vector<NodeSlots> nodes)
{
    const auto& config = *state.config;
    const auto& request = *job.request;
    RunOrder order{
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
    };
    // A job that came with a copy of the file has lost its own.
    auto submitted = spool.read<Environment>(environmentFileOf(job.reference().id)).value_or(ownEnvironment());
    std::erase_if(submitted, [](const auto& variable) { return describesJob(variable.first); });
    const auto listWithValues = submitted.extract(exportListVariable);
    order.environment = exported(submitted, listWithValues ? listWithValues.mapped() : request.exports);
    const auto path = variableIn(order.environment, "PATH");
    order.jobVariables["PATH"] = spool.file("bin:") + (path.empty() ? "/usr/local/bin:/usr/bin:/bin" : path);
    order.jobVariables["TOROID_DB"] = spool.databasePath();
    order.jobVariables["SLURM_SUBMIT_DIR"] = submitted.contains("PWD") ? submitted["PWD"] : request.workDirectory;
    std::array<char, HOST_NAME_MAX + 1> host{};
    gethostname(host.data(), host.size() - 1);
    order.jobVariables["SLURM_SUBMIT_HOST"] = host.data();
    if (!request.workDirectory.empty())
        order.environment["PWD"] = request.workDirectory;
    return order;
}

std::string environmentFileOf(std::int64_t job)
{
    return fmt::format("{}{}", environmentPrefix, job);
}

Result<> linkCommands(const Spool& spool)
{
    namespace fs = std::filesystem;
    const auto program = TRY(commandLineProgram());
    const GuardedFolder folder(spool.file("bin"));
    TRY(folder.create());
    Words names{"toroidctl"};
    for (const auto& known : programs()) {
        if (known.name.starts_with('s'))
            names.emplace_back(known.name);
    }
    // Running jobs use them meanwhile, so each is replaced in one step.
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
