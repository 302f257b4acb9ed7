// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/cluster_state.h"

namespace toroid {

const Partition* ClusterState::findPartition(std::string_view name) const
{
    const auto found = std::ranges::find(partitions, name, &Partition::name);
    return found == partitions.end() ? nullptr : &*found;
}

const Partition* ClusterState::defaultPartition() const
{
    const auto found = std::ranges::find_if(partitions, &Partition::isDefault);
    return found == partitions.end() ? nullptr : &*found;
}

const Partition* ClusterState::firstPartitionOf(const JobTerms& terms) const
{
    const auto* partition = findPartition(terms.partition);
    return partition != nullptr || terms.candidatePartitions.empty()
               ? partition
               : findPartition(terms.candidatePartitions.front().partition);
}

const NodeStatus& ClusterState::statusOf(int node) const
{
    static const NodeStatus up;
    const auto* status = nodeStatuses.find(node);
    return status != nullptr ? *status : up;
}

NodeState ClusterState::stateOf(int node) const
{
    const auto state = nodeState(statusOf(node), index.busy.nodes.contains(node));
    if (state == NodeState::Allocated && usedOn(node).cpus < config->nodes[node].effectiveCpus())
        return NodeState::Mixed;
    const auto isInError = [&](const Block& block) { return block.error && block.footprint.midplanes.contains(node); };
    if (state == NodeState::Idle
        && (std::ranges::any_of(blocks, isInError)
            || midplanesTouchedBy(computeNodesOfBoards(faults.boards)).contains(node)))
        return NodeState::Error;
    if (const auto* reservation = state == NodeState::Idle ? reservationOn(node) : nullptr)
        return reservation->flags.maintenance ? NodeState::Maintenance : NodeState::Reserved;
    return state;
}

std::vector<const Job*> ClusterState::jobsOn(int node) const
{
    std::vector<const Job*> found;
    for (const JobId id : index.running) {
        if (job(id).allocation.resources.nodes.contains(node))
            found.push_back(&job(id));
    }
    return found;
}

NodeShare ClusterState::usedOn(int node) const
{
    const auto& nodeConfig = config->nodes[node];
    if (const auto* share = index.busy.shareOf(node))
        return {node,        std::min(nodeConfig.effectiveCpus(), share->cpus + share->oversubscribedCpus),
                0,           share->memoryMb,
                share->gres, {},
                share->parts};
    return index.busy.nodes.contains(node)
               ? NodeShare{node, nodeConfig.effectiveCpus(), 0, nodeConfig.effectiveMemoryMb(),
                           config->modes.isKnl ? currentNodeConfig(node).gres : nodeConfig.gresOfWholeNode()}
               : NodeShare{node};
}

std::vector<const Job*> ClusterState::jobsNamed(const JobReference& reference) const
{
    std::vector<const Job*> found;
    if (const auto array = index.arrays.find(reference.id); array != index.arrays.end() && !reference.hetOffset) {
        const auto indexOf = [&](JobId id) { return job(id).userFacingId().arrayIndex; };
        const auto& tasks = array->second;
        for (const JobId id : reference.arrayIndex ? std::ranges::equal_range(tasks, reference.arrayIndex, {}, indexOf)
                                                   : std::ranges::subrange(tasks))
            found.push_back(&job(id));
    } else if (reference.arrayIndex || reference.id >= firstArrayTaskId) {
        return found;
    } else if (const auto* plainJob = jobs.find(reference.id)) {
        if (!reference.hetOffset || plainJob->userFacingId() == reference)
            found.push_back(plainJob);
    } else if (!index.arrays.empty() && !reference.hetOffset) {
        std::ranges::copy_if(jobs.all(), std::back_inserter(found), [&](const Job* candidate) {
            return candidate->arrayTask && candidate->arrayTask->rawId == reference.id;
        });
    }
    return found;
}

const Reservation* ClusterState::findReservation(std::string_view name) const
{
    const auto found = std::ranges::find(reservations, name, &Reservation::name);
    return found == reservations.end() ? nullptr : &*found;
}

const Reservation* ClusterState::reservationOn(int node) const
{
    const Reservation* found = nullptr;
    for (const auto& reservation : reservations) {
        if (reservation.nodes.contains(node) && reservation.shares.empty() && reservation.isActive(now)
            && (found == nullptr || reservation.flags.maintenance))
            found = &reservation;
    }
    return found;
}

std::optional<std::size_t> ClusterState::findQosUsage(std::string_view qos) const
{
    const auto found = std::ranges::find(qosUsage, qos, &QosUsage::qos);
    return found != qosUsage.end() ? std::optional<std::size_t>(found - qosUsage.begin()) : std::nullopt;
}

const GracePeriod* ClusterState::gracePeriodOf(JobId id) const
{
    const auto found = std::ranges::find(gracePeriods, id, &GracePeriod::job);
    return found != gracePeriods.end() ? &*found : nullptr;
}

NodeConfig ClusterState::currentNodeConfig(int node) const
{
    return config->modes.withModes(config->nodes[node], activity.modesOf(node));
}

Words ClusterState::activeFeaturesOf(int node) const
{
    auto features = config->nodes[node].features;
    std::erase_if(features, [&](const std::string& feature) { return config->modes.groupOf(feature) != nullptr; });
    std::ranges::copy(activity.modesOf(node), std::back_inserter(features));
    return features;
}

Bitset ClusterState::occupiedNodes() const
{
    auto nodes = index.busy.nodes;
    for (const JobId id : index.suspended)
        nodes |= job(id).allocation.resources.nodes;
    return nodes;
}

std::optional<Time> ClusterState::nextTimer() const
{
    auto next = timers.next();
    const auto includeTimer = [&](Time time) { next = std::min(next.value_or(time), time); };
    if (!index.withDeadline.empty())
        includeTimer(latestStartOf(*job(index.withDeadline.front()).request) + Seconds(1));
    for (const auto& block : blocks) {
        if (block.bootEnds)
            includeTimer(*block.bootEnds);
    }
    for (const auto& boot : activity.boots)
        includeTimer(boot.span.until);
    for (const auto& grace : gracePeriods)
        includeTimer(grace.span.until);
    if (config->savesPower() && activity.nextPowerCheck < endOfTime)
        includeTimer(std::max(now, activity.nextPowerCheck));
    return next;
}

double usageFactorOf(const JobTerms& terms, const ClusterConfig& config)
{
    const auto* qos = config.accounting.findQos(terms.qos);
    return qos != nullptr ? qos->usageFactor : 1;
}

double usageRateOf(const Job& job, const ClusterConfig& config)
{
    return static_cast<double>(job.terms.billing) * usageFactorOf(job.terms, config);
}

double usageOf(const Job& job, const ClusterState& state)
{
    return accrued(usageRateOf(job, *state.config), job.elapsed(state.now) - job.elapsedAtUsageReset,
                   state.config->priority.decayHalfLife);
}

Counts tresOf(const JobRequest& request, const JobSize& size, std::int64_t billing, const ClusterConfig& config,
              bool includesUntracked)
{
    Counts tres;
    tres.add("cpu", size.cpus);
    tres.add("mem", size.memoryMb);
    tres.add("node", size.computeNodes);
    tres.add("billing", billing);
    const auto addIfTracked = [&](const std::string& name, std::int64_t amount) {
        if (includesUntracked || contains(config.accounting.trackedTres, name))
            tres.add(name, amount);
    };
    for (const auto& [name, amount] : size.gres.items) {
        addIfTracked("gres/" + name, amount);
        if (const auto colon = name.find(':'); colon != std::string::npos)
            addIfTracked("gres/" + name.substr(0, colon), amount);
    }
    for (const auto& [name, amount] : request.licences.items)
        addIfTracked("license/" + name, amount);
    return tres;
}

} // namespace toroid
