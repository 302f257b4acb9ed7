// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/plan/node_occupants.h"

#include "scheduler/plan/planned_length.h"

namespace toroid {
namespace {

/// Returns the groups of nodes that `--exclusive=topo` doesn't share: base blocks, or the nodes of each leaf switch.
std::vector<Bitset> exclusiveBlocksOf(const Partition& partition, const ClusterConfig& config)
{
    std::vector<Bitset> blocks;
    const auto* topology = config.findTopology(partition.topology);
    if (topology != nullptr && topology->kind == TopologyKind::Block)
        std::ranges::transform(topology->domains, std::back_inserter(blocks), &Domain::members);
    for (const auto& networkSwitch : topology != nullptr ? topology->switches : config.switches) {
        if (networkSwitch.level == 0)
            blocks.push_back(networkSwitch.nodes);
    }
    return blocks;
}

bool settingsNeedOccupants(const ClusterState& state)
{
    const auto& mcs = state.config->mcs;
    return (mcs.plugin != McsConfig::Plugin::None && mcs.select == McsConfig::Select::Always)
           || std::ranges::any_of(state.partitions, [](const Partition& partition) {
                  return partition.exclusiveUser || partition.exclusiveTopology || partition.capsCpus();
              });
}

} // namespace

NodeSharingTerms NodeSharingTerms::of(const Job& job, const Partition& partition, const ClusterConfig& config)
{
    const auto& request = *job.request;
    const auto& mcs = config.mcs;
    const bool selectsByLabel =
        mcs.plugin != McsConfig::Plugin::None
        && (mcs.select == McsConfig::Select::Always
            || (mcs.select == McsConfig::Select::OnDemand && request.exclusiveTo == ExclusiveTo::McsLabel));
    return {request.user, selectsByLabel ? mcsLabelOf(request, job.terms.account, config) : std::string(),
            partition.exclusiveUser || request.exclusiveTo == ExclusiveTo::User,
            partition.exclusiveTopology || request.exclusiveTo == ExclusiveTo::Topology};
}

NodeSharingTerms::Conflict NodeSharingTerms::conflictWith(const NodeSharingTerms& other) const
{
    if (ownsBlocks || other.ownsBlocks)
        return Conflict::Topology;
    if ((isExclusiveToUser || other.isExclusiveToUser) && user != other.user)
        return Conflict::User;
    return mcsLabel != other.mcsLabel ? Conflict::McsLabel : Conflict::None;
}

NodeOccupants::NodeOccupants(const ClusterState& state)
    : m_state(state)
    , m_isNeededByConfig(settingsNeedOccupants(state))
{
    for (const JobId id : state.index.queue)
        count(state.job(id), 1);
    for (const JobId id : state.index.running)
        count(state.job(id), 1);
}

void NodeOccupants::count(const Job& job, int sign)
{
    if (job.request->exclusiveTo != ExclusiveTo::Nobody && (job.isPending() || job.isRunning()))
        m_exclusiveJobCount += sign;
    if (m_occupants.empty() || !job.isRunning())
        return;
    if (sign > 0)
        addRunning(job);
    else
        remove(job.id, m_running);
}

bool NodeOccupants::listIfNeeded()
{
    if (!m_isNeededByConfig && m_exclusiveJobCount == 0)
        return false;
    if (m_occupants.empty()) {
        m_occupants.resize(m_state.config->nodes.list().size());
        for (const JobId id : m_state.index.running)
            addRunning(m_state.job(id));
    }
    return true;
}

void NodeOccupants::addRunning(const Job& job)
{
    // A recorded job may run in a partition that no longer exists.
    static const Partition unknownPartition;
    const auto* partition = m_state.findPartition(job.terms.partition);
    m_running[job.id] = add(job, partition != nullptr ? *partition : unknownPartition, job.allocation.resources,
                            {Time::min(), plannedEndOf(job)});
}

Bitset NodeOccupants::add(const Job& job, const Partition& partition, const Resources& resources, TimeSpan span)
{
    Occupant occupant{job.id, span, &partition, NodeSharingTerms::of(job, partition, config())};
    auto nodes = resources.nodes & Bitset::filled(config().nodes.count());
    for (const int node : nodes) {
        const auto* share = resources.shareOf(node);
        occupant.cpus = share != nullptr ? share->cpus : config().nodes[node].cpus;
        occupant.heldNode = node;
        m_occupants[node].push_back(occupant);
    }
    if (!occupant.exclusivity.ownsBlocks)
        return nodes;
    occupant.cpus = 0;
    for (const auto& block : exclusiveBlocksOf(partition, config())) {
        if (!block.intersects(resources.nodes))
            continue;
        for (const int node : block - nodes)
            m_occupants[node].push_back(occupant);
        nodes |= block;
    }
    return nodes;
}

void NodeOccupants::remove(JobId id, std::map<JobId, Bitset>& entries)
{
    if (const auto entry = entries.extract(id)) {
        for (const int node : entry.mapped())
            std::erase_if(m_occupants[node], [&](const Occupant& occupant) { return occupant.job == id; });
    }
}

void NodeOccupants::hold(const Job& job, const Partition& partition, const Resources& resources, TimeSpan span)
{
    m_held[job.id] |= add(job, partition, resources, span);
}

void NodeOccupants::withdraw(JobId id)
{
    remove(id, m_held);
}

void NodeOccupants::undoHolds()
{
    while (!m_held.empty())
        withdraw(m_held.begin()->first);
}

OccupantFilter::OccupantFilter(const NodeOccupants& occupants, const Job& job, const Partition& partition)
    : m_occupants(occupants)
    , m_partition(partition)
    , m_exclusivity(NodeSharingTerms::of(job, partition, occupants.config()))
{
    if (m_exclusivity.ownsBlocks)
        m_blocks = exclusiveBlocksOf(partition, occupants.config());
}

void OccupantFilter::forEachNeighbour(int node, const auto& visit) const
{
    std::ranges::for_each(m_occupants.on(node), visit);
    for (const auto& block : m_blocks) {
        if (!block.contains(node))
            continue;
        for (const int other : block)
            std::ranges::for_each(m_occupants.on(other), visit);
    }
}

bool OccupantFilter::isPresent(const Occupant& occupant, TimeSpan span) const
{
    return occupant.span.from < span.until && span.from < occupant.span.until
           && (m_taken == nullptr || m_taken->nodes.contains(occupant.heldNode));
}

OccupantFilter::Conflicts OccupantFilter::conflictsOn(int node, TimeSpan span) const
{
    Conflicts found;
    forEachNeighbour(node, [&](const Occupant& occupant) {
        if (isPresent(occupant, span)
            && m_exclusivity.conflictWith(occupant.exclusivity) != NodeSharingTerms::Conflict::None)
            found.push_back(&occupant);
    });
    return found;
}

int OccupantFilter::partitionCpusOn(int node, TimeSpan span) const
{
    if (!m_partition.capsCpus())
        return 0;
    const auto occupants = m_occupants.on(node);
    const auto cpusAt = [&](Time time) {
        int cpus = 0;
        for (const auto& occupant : occupants) {
            if (occupant.partition == &m_partition && isPresent(occupant, {time, time + Seconds(1)}))
                cpus += occupant.cpus;
        }
        return cpus;
    };
    int peak = cpusAt(span.from);
    for (const auto& occupant : occupants) {
        if (occupant.partition == &m_partition && span.from < occupant.span.from && occupant.span.from < span.until)
            peak = std::max(peak, cpusAt(occupant.span.from));
    }
    const auto* staying = m_taken != nullptr ? m_taken->shareOf(node) : nullptr;
    return staying != nullptr ? std::min(peak, staying->cpus) : peak;
}

Time OccupantFilter::nextEndAfter(int node, Time time) const
{
    auto next = Time::max();
    forEachNeighbour(node, [&](const Occupant& occupant) {
        if (occupant.span.until > time)
            next = std::min(next, occupant.span.until);
    });
    return next;
}

void OccupantFilter::applyTo(Demand& demand, TimeSpan span) const
{
    if (demand.use.hasCpuCap())
        demand.partitionCpus.assign(m_occupants.config().nodes.list().size(), 0);
    for (const int node : Bitset(demand.usable)) {
        if (!conflictsOn(node, span).empty())
            demand.usable.erase(node);
        else if (demand.use.hasCpuCap())
            demand.partitionCpus[node] = partitionCpusOn(node, span);
    }
}

bool OccupantFilter::allows(const Resources& resources, const NodeSharingRules& use, TimeSpan span) const
{
    return std::ranges::all_of(resources.nodes, [&](int node) {
        const auto& config = m_occupants.config().nodes[node];
        const auto* share = resources.shareOf(node);
        const int cpus = share != nullptr ? share->cpus : config.cpus;
        return conflictsOn(node, span).empty()
               && cpus + use.cpusBeyondCap(config, partitionCpusOn(node, span)) <= config.effectiveCpus();
    });
}

} // namespace toroid
