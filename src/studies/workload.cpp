// SPDX-License-Identifier: GPL-3.0-only
#include "studies/workload.h"

#include "backends/recorded/memory_and_gres.h"
#include "hardware/torus/torus_hardware.h"
#include "scheduler/admission/job_admission.h"
#include "scheduler/plan/demand.h"
#include "slurmtext/host_list.h"

#include <filesystem>

namespace toroid {

Result<ClusterConfig> machineOf(const Trace& trace)
{
    if (trace.machine)
        return *trace.machine;
    const auto count = trace.maxProcessors.value_or(trace.maxNodes.value_or(0));
    if (count == 0)
        return fail("{}: the header has no MaxProcs; add a line such as '; MaxProcs: 128', or give --conf", trace.path);
    if (count > maxHosts)
        return fail("{}: MaxProcs is above the limit of {} nodes; describe the machine with --conf", trace.path,
                    maxHosts);

    std::vector<NodeConfig> nodes(count);
    for (std::size_t node = 0; node < nodes.size(); ++node)
        nodes[node].name = "n" + std::to_string(node + 1);
    const std::string fileName = std::filesystem::path(trace.path).filename();
    return ClusterConfig{
        .name = fileName.substr(0, fileName.find('.', 1)),
        .maxJobCount = std::numeric_limits<int>::max(),
        .nodes = NodeTable(std::move(nodes)),
        .partitions = {{.name = "main", .nodes = Bitset::filled(static_cast<int>(count)), .isDefault = true}},
        .files = {{"inferred/slurm.conf",
                   fmt::format("# From the trace's header.\nMaxJobCount=1000000000\nSelectType=select/linear\n"
                               "PriorityType=priority/basic\nNodeName=n[1-{}]\n"
                               "PartitionName=main Nodes=ALL Default=YES\n",
                               count)}},
        .slurmVersion = currentSlurmVersion,
    };
}

Workload::Workload(const Trace& trace, TraceUnit unit, const ClusterState& state, const Hardware& hardware)
    : m_unit(unit)
    , m_state(state)
    , m_hardware(hardware)
{
    for (const auto& node : state.config->nodes.list()) {
        m_machineSize += unit == TraceUnit::Cpu ? node.cpus : state.config->computeNodesPerNode();
        m_maxCpusPerNode = std::max<std::int64_t>(m_maxCpusPerNode, node.cpus);
    }
    if (const auto* torus = hardware.torus())
        m_blockSizes = torus->jobSizes();
    for (const auto& partition : state.partitions) {
        if (partition.state == PartitionState::Up)
            m_partitions.insert(partition.isDefault ? m_partitions.begin() : m_partitions.end(), &partition);
    }
    for (const auto& job : trace.jobs) {
        if (std::cmp_less_equal(job.number, highestJobId))
            m_highestId = std::max(m_highestId, static_cast<JobId>(std::max<std::int64_t>(job.number, 0)));
    }
}

Result<Workload::Submission> Workload::submissionFor(const TraceJob& job, std::string constraint)
{
    if (job.runTime < Seconds())
        return fail("negative run time");
    const auto size = m_unit == TraceUnit::Node && job.nodes > 0 ? job.nodes : job.processors;
    if (size <= 0)
        return fail("no size");
    if (size > std::min<std::int64_t>(m_machineSize, anyNodeCount))
        return fail("larger than the machine");

    const auto id = idFor(job);
    auto request = std::make_shared<JobRequest>();
    request->name = "job" + std::to_string(id);
    request->user = job.user < 0 ? "unknown" : "user" + std::to_string(job.user);
    request->account = job.group < 0 ? "" : "group" + std::to_string(job.group);
    if (job.details) {
        request->name = job.details->jobName;
        request->user = job.details->user;
        request->account = job.details->account;
        request->partition = job.details->partition;
    }
    request->timeLimit = job.timeLimit;
    request->emulatedRunTime = job.runTime;
    request->constraint = std::move(constraint);
    if (m_unit == TraceUnit::Cpu)
        request->tasks = static_cast<int>(size);
    else
        request->minNodes = request->maxNodes = static_cast<int>(size);

    if (job.details && m_state.config->traits().allocatesWithinNodes)
        addMemoryAndGres(*request, job.details->tres, static_cast<int>(std::max<std::int64_t>(job.nodes, 1)));

    bool isEnlarged = false;
    TRY(choosePartitionAndSize(*request, isEnlarged));
    return Submission{{std::move(request), id}, isEnlarged};
}

/// Adds the job's memory and GRES. They are requested per node, so a job that has either also asks for its recorded
/// number of nodes. If its tasks don't fit on that many nodes, a job without GRES requests its memory per CPU instead.
void Workload::addMemoryAndGres(JobRequest& request, const Counts& tres, int nodes) const
{
    requestMemoryAndGres(request, tres, nodes, *m_state.config);
    if (m_unit == TraceUnit::Node || (request.gres.empty() && request.memoryPerNodeMb == 0 && !request.allMemory))
        return;
    if (request.gres.empty() && request.tasks > m_maxCpusPerNode * nodes) {
        request.memoryPerNodeMb = 0;
        request.allMemory = false;
        request.memoryPerCpuMb = std::max<std::int64_t>(1, tres["mem"] / request.tasks);
    } else {
        request.minNodes = request.maxNodes = std::min(nodes, request.tasks);
    }
}

/// Picks the job's own partition, or else the first one in which the job could run. On a torus, it also rounds the job
/// up to the size of a block.
Result<> Workload::choosePartitionAndSize(JobRequest& request, bool& isEnlarged) const
{
    const auto& config = *m_state.config;
    if (config.torus) {
        const auto requestedSize = TRY(m_hardware.measure(request, {}, {}));
        const auto nextBlockSize = std::ranges::lower_bound(m_blockSizes, requestedSize.computeNodes);
        const int computeNodes = nextBlockSize != m_blockSizes.end() ? *nextBlockSize : requestedSize.computeNodes;
        isEnlarged = request.minNodes != computeNodes
                     && request.tasks != std::int64_t{computeNodes} * config.torus->coresPerComputeNode;
        request.tasks = 0;
        request.minNodes = request.maxNodes = computeNodes;
    }

    absl::InlinedVector<const Partition*, 8> partitions(m_partitions.begin(), m_partitions.end());
    if (!request.partition.empty())
        std::ranges::stable_partition(partitions,
                                      [&](const Partition* candidate) { return candidate->name == request.partition; });
    for (const auto* partition : partitions) {
        const JobTerms terms{.size = TRY(sizeFor(request, *partition, config, m_hardware)),
                             .timeLimit = request.timeLimit.value_or(unlimited)};
        const bool isLast = partition == partitions.back();
        // admit() tests again whether the job fits, so the last partition needn't be tested here.
        if (!brokenLimit(terms, *partition, config)
            && (isLast || m_hardware.place(demandOf(request, terms, *partition, config), {}))) {
            request.partition = partition->name;
            return {};
        }
    }
    return fail("no partition that is up allows its size and time limit");
}

/// Keeps the trace's job number, unless it is invalid or already used.
JobId Workload::idFor(const TraceJob& job)
{
    if (job.number < 1 || std::cmp_greater(job.number, highestJobId)
        || m_usedIds.contains(static_cast<int>(job.number)))
        return ++m_highestId;
    m_usedIds.insert(static_cast<int>(job.number));
    return static_cast<JobId>(job.number);
}

} // namespace toroid
