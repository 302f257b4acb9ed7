// SPDX-License-Identifier: GPL-3.0-only
#include "hardware/nodes/node_pool.h"

#include "hardware/network/domain_placer.h"
#include "hardware/network/switch_tree.h"
#include "hardware/nodes/gpu_placement.h"
#include "hardware/nodes/mode_kinds.h"
#include "slurmtext/units.h"

#include <ranges>

namespace toroid {
namespace {

bool areSameNodeKind(const NodeConfig& left, const NodeConfig& right, const ModeConfig& modes)
{
    const auto traits = [](const NodeConfig& node) {
        return std::tie(node.weight, node.cpus, node.memoryMb, node.sockets, node.coresPerSocket, node.threadsPerCore,
                        node.tmpDiskMb, node.gres);
    };
    const auto offeredModes = [&](const NodeConfig& node) {
        return node.features
               | std::views::filter([&](const std::string& feature) { return modes.groupOf(feature) != nullptr; });
    };
    return traits(left) == traits(right) && left.hasSameInteriorAs(right)
           && (modes.groups.empty() || left.features == right.features
               || std::ranges::equal(offeredModes(left), offeredModes(right)));
}

FeatureChoice unconstrainedChoice(const Bitset& nodes)
{
    FeatureChoice choice;
    choice.all.byModes.push_back({nodes, {}});
    return choice;
}

bool asksOnlyForNodes(const Demand& demand)
{
    return demand.use.takesWholeNodes() && demand.request->tasks == 0 && demand.request->gres.empty()
           && demand.choices.empty() && demand.required.empty() && demand.preferred.empty()
           && demand.orderFor(demand.startsNow) == NodeOrder::BusyFirst && !demand.request->usesMinNodes
           && !demand.use.hasCpuCap();
}

/// Explains a failure that MaxCPUsPerNode, MaxCPUsPerSocket, `--contiguous` or a list of sizes causes. Returns empty
/// text if the job doesn't fit without them either.
std::string whyPlacementRulesPreventFit(const Demand& demand, const Hardware& hardware)
{
    const auto& use = demand.use;
    auto request = *demand.request;
    auto relaxed = demand;
    relaxed.request = &request;
    relaxed.order = NodeOrder::BusyFirst;
    if (demand.order == NodeOrder::Contiguous && hardware.place(relaxed, {}))
        return "it asks for --contiguous, and no consecutive nodes that it may use can hold it";
    request.nodeCounts.clear();
    if (!demand.request->nodeCounts.empty() && hardware.place(relaxed, {}))
        return "its tasks fit none of the node counts that it lists";
    relaxed.use.maxCpusPerNode = relaxed.use.maxCpusPerSocket = anyCpuCount;
    if (!use.hasCpuCap() || !hardware.place(relaxed, {}))
        return {};
    Words caps;
    if (use.maxCpusPerNode != anyCpuCount)
        caps.push_back(fmt::format("MaxCPUsPerNode={}", use.maxCpusPerNode));
    if (use.maxCpusPerSocket != anyCpuCount)
        caps.push_back(fmt::format("MaxCPUsPerSocket={}", use.maxCpusPerSocket));
    return fmt::format("the partition has {}, which leaves the job too few CPUs", joined(caps, " and "));
}

std::string describeMostGres(const Counts& gres)
{
    return gres.empty() ? ", and none has GRES" : ", and the most GRES are " + formatTres(gres);
}

} // namespace

NodePool::NodePool(std::shared_ptr<const ClusterConfig> config)
    : m_config(std::move(config))
{
    for (int index = 0; index < m_config->nodes.count(); ++index) {
        const auto& node = m_config->nodes[index];
        // Neighbouring nodes are usually identical, so the search starts at the newest kind.
        const auto existingKind = std::ranges::find_if(std::views::reverse(m_kinds.list), [&](const NodeKind& kind) {
            return areSameNodeKind(*kind.sample, node, m_config->modes);
        });
        (existingKind != m_kinds.list.rend() ? *existingKind : m_kinds.list.emplace_back(NodeKind{&node}))
            .nodes.insert(index);
    }
    std::ranges::stable_sort(m_kinds.list, {}, [](const NodeKind& kind) { return kind.sample->weight; });
    m_kinds.kindOfNode.resize(m_config->nodes.list().size());
    for (int kind = 0; kind < std::ssize(m_kinds.list); ++kind) {
        for (const int node : m_kinds.list[kind].nodes)
            m_kinds.kindOfNode[node] = kind;
        if (m_kinds.list[kind].sample->hasBoundGpus())
            m_kinds.nodesWithBoundGpus |= m_kinds.list[kind].nodes;
    }
}

const NodeKinds* NodePool::sharedNodeKinds() const
{
    return m_config->select.sharesNodes() && m_config->modes.groups.empty() ? &m_kinds : nullptr;
}

std::optional<int> NodePool::maxSharedCpus(const Demand& demand) const
{
    return demand.use.takesWholeNodes() ? std::optional(0) : std::nullopt;
}

void NodePool::limitGrowth(Demand& demand, int nodeCount) const
{
    demand.maxNodes = std::min(demand.maxNodes, nodeCount);
}

/// A node that will be rebooted must be empty when the job starts, however little of it the job wants.
Resources NodePool::resourcesToKeepFree(Allocation&& allocation, const Demand& /*demand*/) const
{
    auto& resources = allocation.resources;
    for (const auto& reboot : allocation.reboots)
        resources.nodeCount += static_cast<int>(
            std::erase_if(resources.shares, [&](const NodeShare& share) { return reboot.nodes.contains(share.node); }));
    return std::move(resources);
}

bool NodePool::nodesAreInterchangeable() const
{
    return m_kinds.list.size() == 1 && m_config->switches.empty() && m_config->topologies.empty()
           && m_config->modes.groups.empty();
}

Seconds NodePool::longestOverhead(const JobRequest& request, const JobSize& /*size*/) const
{
    return mayWaitForBoot(request, *m_config) ? std::max(m_driver->bootTime(), m_config->modes.expectedBootTime)
                                                    + m_config->modes.longestResumeDelay(m_config->nodes.count())
                                              : Seconds();
}

Result<JobSize> NodePool::measure(const JobRequest& request, const Bitset& nodes, const Bitset& required,
                                  const NodeSharingRules& use) const
{
    const bool namesConnections = request.connections != Connections{};
    if (request.geometry || namesConnections)
        return fail("--geometry and --conn-type need a torus, and this machine has none");

    const NodeFit fit(request, use, m_config->select);
    NodeFit::Room best{1, 1};
    std::optional<std::int64_t> minMemory;
    for (const auto& kind : m_kinds.list) {
        const auto room = kind.nodes.intersects(nodes)
                              ? fit.roomOn(*kind.sample, {.cpus = use.cpusBeyondCap(*kind.sample)})
                              : NodeFit::Room();
        best = {std::max(best.tasks, room.tasks), std::max(best.jobGres, room.jobGres)};
        if (room.tasks > 0)
            minMemory =
                std::min(minMemory.value_or(kind.sample->effectiveMemoryMb()), kind.sample->effectiveMemoryMb());
    }
    // If no node suits the job, its tasks count as needing one node. The job is then refused for the resource that the
    // nodes lack, rather than left pending for exceeding a node limit.
    const auto nodesForWork = minMemory ? std::max(dividedRoundingUp(request.tasks, best.tasks),
                                                   dividedRoundingUp(fit.jobGresWanted(), best.jobGres))
                                        : 1;
    const auto cappedNodesForWork =
        static_cast<int>(std::min<std::int64_t>(nodesForWork, request.maxNodes > 0 ? request.maxNodes : anyNodeCount));
    int count = std::max({1, request.minNodes, required.count(), cappedNodesForWork});
    if (const auto listed = std::ranges::lower_bound(request.nodeCounts, count); listed != request.nodeCounts.end())
        count = *listed;

    const auto requestedTasks =
        request.tasks > 0 ? request.tasks : std::int64_t{count} * std::max(1, request.tasksPerNode);
    const auto tasks = std::clamp<std::int64_t>(requestedTasks, count, anyNodeCount);
    JobSize size{count, count,
                 std::max((request.overcommit ? count : tasks) * use.cpusPerTask, std::int64_t{count} * use.minCpus)};
    const auto megabytesPerUnit = use.allMemory ? minMemory.value_or(0) : use.memory.megabytes;
    // Memory is left at 0 if no node suits the job, because the amount could overflow.
    size.memoryMb = minMemory ? megabytesPerUnit * (use.memory.perCpu && !use.allMemory ? size.cpus : count) : 0;
    addGresToSize(size, request, use, m_config->select);
    return size;
}

std::optional<Allocation> NodePool::place(const Demand& demand, const Resources& busy) const
{
    if (!needsGpuPlacement(demand, m_kinds))
        return placeOnNodes(demand, busy);
    return placeGpuJob(demand, busy, *m_config, m_kinds,
                       [&](const Demand& changed) { return placeOnNodes(changed, busy); });
}

std::optional<Allocation> NodePool::placeOnNodes(const Demand& demand, const Resources& busy) const
{
    return demand.request->nodeCounts.empty() ? placeInAnySize(demand, busy) : placeInListedSize(demand, busy);
}

/// The job gets the largest size that fits. As in Slurm, `--use-min-nodes` doesn't apply to a list.
std::optional<Allocation> NodePool::placeInListedSize(const Demand& demand, const Resources& busy) const
{
    const auto& request = *demand.request;
    const int maxCount = std::min({demand.maxNodes, (demand.usable - busy.wholeNodes()).count(),
                                   request.tasks > 0 ? std::max(request.tasks, demand.minNodes) : anyNodeCount});
    auto sized = demand;
    for (const int count : std::views::reverse(request.nodeCounts)) {
        sized.minNodes = sized.maxNodes = count;
        if (auto allocation =
                count >= demand.minNodes && count <= maxCount ? placeInAnySize(sized, busy) : std::nullopt)
            return allocation;
    }
    return std::nullopt;
}

std::optional<Allocation> NodePool::placeInAnySize(const Demand& demand, const Resources& busy) const
{
    if (!m_config->modes.groups.empty() || demand.request->reboot || demand.asleep.intersects(demand.usable))
        return placeInModes(demand, busy);
    if (asksOnlyForNodes(demand) && nodesAreInterchangeable())
        return placeOnLowestFreeNodes(demand, busy);
    const NodePicker picker(*m_config, m_kinds.list, demand, busy);
    if (demand.choices.empty())
        return placeWithChoice(picker, demand, unconstrainedChoice(demand.usable));
    for (const auto& choice : demand.choices) {
        if (auto allocation = placeWithChoice(picker, demand, choice))
            return allocation;
    }
    return std::nullopt;
}

/// Takes the lowest free nodes. When all nodes are identical, that is much faster than the NodePicker.
std::optional<Allocation> NodePool::placeOnLowestFreeNodes(const Demand& demand, const Resources& busy) const
{
    const auto& request = *demand.request;
    const auto& node = *m_kinds.list.front().sample;
    const NodeFit fit(request, demand.use, m_config->select);
    const int wanted = std::max(demand.minNodes, std::min(request.maxNodes, demand.maxNodes));
    auto nodes = (demand.usable - busy.nodes).lowest(wanted);
    const int count = nodes.count();
    if (count < demand.minNodes || count > demand.maxNodes || fit.roomOn(node, {}).tasks == 0)
        return std::nullopt;

    const auto share = fit.shareOn(node, {}, {std::max(1, request.tasksPerNode)});
    Allocation allocation{.resources = {.nodes = std::move(nodes), .nodeCount = count}, .size = {count, count}};
    addToSize(allocation.size, share, count);
    return allocation;
}

/// Uses nodes that need no boot if they satisfy any choice. Otherwise the job must wait anyway, so all nodes that can
/// be booted compete equally in the network topology, and the choice with the fewest reboots wins.
std::optional<Allocation> NodePool::placeInModes(const Demand& demand, const Resources& busy) const
{
    const std::vector unconstrained{unconstrainedChoice(demand.usable)};
    const auto& choices = demand.choices.empty() ? unconstrained : demand.choices;
    std::deque<ModeKinds> kindsByChoice;
    for (const auto& choice : choices) {
        const auto ready =
            kindsByChoice.emplace_back(m_config->modes, m_kinds.list, demand, choice, busy.nodes).ready();
        if (auto allocation = placeWithChoice(NodePicker(*m_config, ready, demand, busy), demand, choice))
            return allocation;
    }

    std::optional<Allocation> best;
    const auto rebootCount = [](const Allocation& allocation) {
        int count = 0;
        for (const auto& reboot : allocation.reboots)
            count += reboot.nodes.count();
        return count;
    };
    for (std::size_t i = 0; i < choices.size() && demand.mayWait; ++i) {
        auto allocation =
            placeWithChoice(NodePicker(*m_config, kindsByChoice[i].all(), demand, busy), demand, choices[i]);
        if (allocation && (!best || rebootCount(*allocation) < rebootCount(*best)))
            best = std::move(allocation);
    }
    return best;
}

std::optional<Allocation> NodePool::placeWithChoice(const NodePicker& picker, const Demand& demand,
                                                    const FeatureChoice& choice) const
{
    const auto pick = [&](const Bitset& eligibleNodes) { return picker.pick(eligibleNodes, choice.quotas); };
    const auto allowedNodes = choice.all.nodes();
    auto unrestrictedAllocation = pick(allowedNodes);
    if (unrestrictedAllocation && demand.topology != nullptr && demand.topology->isStrict())
        return DomainPlacer(*demand.topology,
                            {picker.candidates() & allowedNodes, demand.required, demand.minNodes,
                             unrestrictedAllocation->size.nodes, demand.request->segmentSize},
                            pick)
            .place();

    const auto& switches = demand.topology != nullptr ? demand.topology->switches : m_config->switches;
    // A job that kept its good nodes after a failed boot stays on them, whatever the switches.
    if (!unrestrictedAllocation || unrestrictedAllocation->size.nodes == 1 || switches.empty()
        || demand.request->isContiguous || demand.request->isSpread
        || (!demand.preferred.empty() && demand.maxSwitches == 0))
        return unrestrictedAllocation;

    // As in Slurm, Weight comes before the network: heavier nodes are added only if the lighter ones aren't enough.
    const auto candidates = picker.candidates() & allowedNodes;
    auto lightNodes = demand.required;
    for (auto kind = m_kinds.list.begin(); kind != m_kinds.list.end(); ++kind) {
        lightNodes |= kind->nodes;
        if (const auto next = std::next(kind);
            next != m_kinds.list.end() && next->sample->weight == kind->sample->weight)
            continue;
        const auto eligibleNodes = candidates & lightNodes;
        auto allocation =
            m_config->isDragonfly
                ? placeInDragonfly(switches,
                                   {eligibleNodes, picker.candidates(Readiness::Ready), demand.required,
                                    unrestrictedAllocation->size.nodes, demand.maxSwitches},
                                   pick)
                : placeInTree(switches, eligibleNodes, demand.required, demand.minNodes, demand.maxSwitches, pick);
        if (allocation)
            return allocation;
    }
    return std::nullopt;
}

bool NodePool::hasRoomFor(const Resources& wanted, const Resources& busy) const
{
    if (wanted.wholeNodes().intersects(busy.nodes) || wanted.nodes.intersects(busy.wholeNodes()))
        return false;
    return std::ranges::all_of(wanted.shares, [&](const NodeShare& share) {
        const auto* used = busy.shareOf(share.node);
        return used == nullptr || fitsBeside(share, *used, m_config->nodes[share.node], m_config->select);
    });
}

std::string NodePool::whyItCannotFit(const Demand& demand) const
{
    if (auto cause = whyPlacementRulesPreventFit(demand, *this); !cause.empty())
        return cause;
    constexpr int bytesPerMegabyte = 1 << 20;
    if (auto rule = brokenGpuRule(demand, {}, *this); !rule.empty())
        return rule;
    const NodeFit fit(*demand.request, demand.use, m_config->select);
    int suitableNodeCount = 0;
    NodeConfig largest{.cpus = 0, .memoryMb = 0};
    for (const auto& kind : m_kinds.list) {
        const int count = (kind.nodes & demand.usable).count();
        if (count == 0)
            continue;
        suitableNodeCount += fit.roomOn(*kind.sample, {}).tasks > 0 ? count : 0;
        largest.cpus = std::max(largest.cpus, kind.sample->effectiveCpus());
        largest.memoryMb = std::max(largest.memoryMb, kind.sample->effectiveMemoryMb());
        largest.tmpDiskMb = std::max(largest.tmpDiskMb, kind.sample->tmpDiskMb);
        largest.gres.raiseToMax(kind.sample->gres);
    }
    if (demand.usable.empty() && !demand.request->constraint.empty())
        return fmt::format("no node of the partition meets the constraint {}", excerpt(demand.request->constraint));
    if (!demand.usable.empty() && demand.request->tmpDiskMb > largest.tmpDiskMb)
        return fmt::format("the job needs {} of temporary disk, and the largest TmpDisk is {}",
                           formatMemory(demand.request->tmpDiskMb), formatMemory(largest.tmpDiskMb));
    if (const auto hbm = std::ranges::find(demand.request->gres, hbmGres, &GresRequest::name);
        m_config->modes.isKnl && hbm != demand.request->gres.end()
        && (suitableNodeCount >= demand.minNodes || hbm->count > largest.gres[hbmGres]))
        return fmt::format("too few nodes have {} of HBM in the modes that the job allows; flat gives {}, equal half "
                           "of that, and cache none",
                           formatMemory(dividedRoundingUp(hbm->count, bytesPerMegabyte)),
                           formatMemory(m_config->modes.mcdramMb));
    if (suitableNodeCount >= demand.minNodes && demand.topology != nullptr && demand.topology->isStrict())
        return DomainPlacer::whyItCannotFit(*demand.topology, demand.minNodes, demand.request->segmentSize);
    if (suitableNodeCount >= demand.minNodes && !demand.choices.empty())
        return fmt::format("no {} node(s) together meet the constraint {}", demand.minNodes,
                           excerpt(demand.request->constraint));
    if (suitableNodeCount >= demand.minNodes && (!m_config->switches.empty() || demand.topology != nullptr)
        && demand.request->tasks == 0)
        return fmt::format("no switch has {} suitable nodes below it", demand.minNodes);
    if (suitableNodeCount >= demand.minNodes)
        return "the nodes that the job may use can't hold its tasks; ask for more nodes or fewer tasks";
    const auto gres = demand.request->gres.empty() ? "" : describeMostGres(largest.gres);
    const auto* disk = demand.request->tmpDiskMb > 0 ? " with that much TmpDisk" : "";
    return fmt::format("the job needs {} node(s){}, and {} can hold its part; the largest have {} CPUs and {} MB{}",
                       demand.minNodes, disk,
                       suitableNodeCount == 0 ? "none" : fmt::format("only {}", suitableNodeCount), largest.cpus,
                       largest.memoryMb, gres);
}

} // namespace toroid
