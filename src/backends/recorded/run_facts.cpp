// SPDX-License-Identifier: GPL-3.0-only
#include "backends/recorded/run_facts.h"

#include "backends/recorded/inferred_machine.h"
#include "backends/recorded/memory_and_gres.h"
#include "backends/recorded/submit_line.h"
#include "cluster/places.h"
#include "scheduler/priority/basic_priority.h"
#include "slurmtext/units.h"

namespace toroid {
namespace {

/// Takes what only the command line tells, as far as it agrees with what the job got.
void addOptionsOfSubmitLine(JobRequest& request, const JobRecord& run)
{
    const auto options = optionsOfSubmitLine(run);
    if (!options)
        return;
    if (request.constraint.empty())
        request.constraint = options->constraint;
    // sacct may not name the reservation of a job that was submitted in the second in which that began.
    if (request.reservation.empty())
        request.reservation = options->reservation;
    request.requiredNodes = options->requiredNodes;
    request.excludedNodes = options->excludedNodes;
    request.exclusive = options->exclusive;
    request.exclusiveTo = options->exclusiveTo;
    request.nice = options->nice;
    const bool fillsNodesEvenly = options->tasksPerNode > 0 && request.tasks % std::max(1, run.computeNodes) == 0;
    if (fillsNodesEvenly)
        request.tasksPerNode = request.tasks / std::max(1, run.computeNodes);
    // The tasks then decide the number of nodes. Asking for it too would raise the job's priority.
    if (options->minNodes == 0 && options->tasks == request.tasks && request.tasksPerNode > 0
        && options->tasksPerNode == request.tasksPerNode)
        request.minNodes = request.maxNodes = 0;
}

/// A job that got an A100 may have taken any GPU. Only its request says whether it insisted on the type.
void addRequestedGresTypes(JobRequest& request, const RunDetails& details)
{
    const auto requested = gresWithTypesIn(details.requestedTres);
    for (auto& gres : request.gres) {
        for (const auto& [name, amount] : requested.items) {
            if (name.starts_with(gres.name + ':') && amount == requested[gres.name])
                gres.type = name.substr(gres.name.size() + 1);
        }
    }
}

} // namespace

RunFacts::RunFacts(const ClusterConfig& config, bool hasUsersConfig, NodeSizeDemands demands)
    : m_config(config)
    , m_hasUsersConfig(hasUsersConfig)
    , m_demands(std::move(demands))
{
    m_demands.cpusByNode.resize(config.nodes.count());
}

JobSize RunFacts::sizeOf(const JobRecord& run) const
{
    return {static_cast<int>(dividedRoundingUp(run.computeNodes, m_config.computeNodesPerNode())), run.computeNodes,
            run.cpus, run.details.tres["mem"], gresIn(run.details.tres)};
}

/// Reconstructs the job's request, with its real run time and exit code, so that a fork can run it again.
std::shared_ptr<const JobRequest> RunFacts::reconstructRequest(const JobRecord& run, const JobTerms& terms) const
{
    auto request = std::make_shared<JobRequest>();
    request->name = run.name;
    request->user = run.user;
    request->account = run.account;
    request->comment = run.comment;
    request->partition = terms.partition;
    request->minNodes = request->maxNodes = run.computeNodes;
    request->tasks = m_config.select.sharesNodes() && m_config.traits().allocatesWithinNodes
                         ? static_cast<int>(std::clamp<std::int64_t>(run.cpus, run.computeNodes, anyNodeCount))
                         : 0;
    request->timeLimit = run.timeLimit < unlimited ? std::optional(run.timeLimit) : std::nullopt;
    request->begin = run.details.eligible > run.submitted ? run.details.eligible : std::nullopt;
    request->array = run.details.arrayIndex ? std::to_string(*run.details.arrayIndex) : "";
    // A job that never started is held, because its run time and its reason for waiting are unknown.
    request->hold = run.ended && !run.started;
    request->emulatedRunTime = run.started && run.ended ? std::optional(run.elapsed({})) : std::nullopt;
    if (run.state == JobState::Timeout && run.timeLimit < unlimited)
        request->emulatedRunTime = std::max(run.elapsed({}), run.timeLimit + Seconds(1));
    request->emulatedExitCode = run.state == JobState::Failed ? std::max(1, run.exitCode) : 0;
    if (m_hasUsersConfig && m_config.accounting.findQos(run.details.qos) != nullptr)
        request->qos = run.details.qos;
    if (run.computeNodes > 0)
        requestMemoryAndGres(*request, run.details.tres, run.computeNodes, m_config);
    if (const auto perCpu = run.details.memoryPerCpuMb; request->tasks > 0 && request->memoryPerNodeMb > 0 && perCpu > 0
                                                        && run.details.tres["mem"] / perCpu == run.cpus) {
        request->memoryPerCpuMb = perCpu;
        request->memoryPerNodeMb = 0;
    }
    request->constraint = run.details.constraint;
    request->reservation = run.details.reservation;
    addRequestedGresTypes(*request, run.details);
    addOptionsOfSubmitLine(*request, run);
    return request;
}

JobSubmitted RunFacts::submissionOf(const JobRecord& run, const ClusterState& state)
{
    noteDemandsOfSubmission(run);
    const auto* defaultPartition = state.defaultPartition();
    const JobTerms terms{.partition = run.partition.empty() && defaultPartition != nullptr
                                          ? defaultPartition->name
                                          : joined(partitionsOf(run), ","),
                         .size = sizeOf(run),
                         .timeLimit = run.timeLimit,
                         .priority = basicPriority(state.submissionCount, 0),
                         .account = run.account,
                         .qos = run.details.qos,
                         .billing = run.cpus};
    JobSubmitted fact{run.id, reconstructRequest(run, terms), terms};
    if (run.details.arrayIndex)
        fact.array.indexes = {*run.details.arrayIndex};
    return fact;
}

/// A job's CPUs are assumed to be spread evenly. Nodes that the machine lacks are counted but not placed.
Allocation RunFacts::allocationOf(const JobRecord& run)
{
    Allocation allocation{.size = sizeOf(run)};
    auto& resources = allocation.resources;
    resources.nodes = run.nodeList.empty() ? Bitset() : parsePlaces(run.nodeList, m_config).value_or(Places()).nodes;
    if (!m_config.select.sharesNodes() || !m_config.traits().allocatesWithinNodes) {
        resources.nodeCount = allocation.size.nodes;
        return allocation;
    }
    const int count = resources.nodes.count();
    const auto gres = m_hasUsersConfig ? Counts() : gresByTypeIn(run.details.tres);
    for (int index = 0; const int node : resources.nodes) {
        // The first nodes get the remainder of the division.
        const auto evenShare = (run.cpus + count - ++index) / count;
        m_demands.cpusByNode[node] = std::max(m_demands.cpusByNode[node], evenShare);
        const auto cpus = std::clamp<std::int64_t>(evenShare, 1, m_config.nodes[node].cpus);
        resources.shares.push_back(
            {.node = node,
             .cpus = static_cast<int>(cpus),
             .memoryMb = m_hasUsersConfig || m_config.select.tracksMemory ? allocation.size.memoryMb / count : 0});
        for (const auto& [name, amount] : gres.items)
            resources.shares.back().gres.add(name, (amount + count - index) / count);
    }
    return allocation;
}

void RunFacts::noteDemandsOfSubmission(const JobRecord& run)
{
    m_demands.usesCpusOfFirstNode = m_demands.usesCpusOfFirstNode || run.details.derivedCount;
    if (m_hasUsersConfig || run.computeNodes < 2)
        return;
    const MemoryDemand demand{run.details.tres["mem"] / run.computeNodes, run.computeNodes};
    auto& demands = m_demands.memory;
    if (const auto position = std::ranges::lower_bound(demands, demand);
        demand.memoryPerNodeMb > 0 && (position == demands.end() || *position != demand))
        demands.insert(position, demand);
}

bool giveSameFacts(const ClusterConfig& before, const ClusterConfig& after, const NodeSizeDemands& demands)
{
    if (!differOnlyInNodeSizes(before, after) || std::ssize(demands.cpusByNode) != before.nodes.count()
        || (demands.usesCpusOfFirstNode && before.nodes[0].cpus != after.nodes[0].cpus))
        return false;
    for (int node = 0; const auto cpus : demands.cpusByNode) {
        if (std::min<std::int64_t>(cpus, before.nodes[node].cpus)
            != std::min<std::int64_t>(cpus, after.nodes[node].cpus))
            return false;
        ++node;
    }
    return std::ranges::all_of(demands.memory, [&](const MemoryDemand& demand) {
        return hasEnoughNodesWithMemory(demand.memoryPerNodeMb, demand.nodes, before)
               == hasEnoughNodesWithMemory(demand.memoryPerNodeMb, demand.nodes, after);
    });
}

} // namespace toroid
