// SPDX-License-Identifier: GPL-3.0-only
#include "hardware/nodes/node_picker.h"

#include "base/count_ceiling.h"
#include "slurmtext/units.h"

#include <map>

namespace toroid {

void addToSize(JobSize& size, const NodeShare& share, int nodeCount)
{
    size.cpus += std::int64_t{share.cpus + share.oversubscribedCpus} * nodeCount;
    size.memoryMb += share.memoryMb * nodeCount;
    for (const auto& [name, amount] : share.gres.items)
        size.gres.add(name, cappedProduct(amount, nodeCount));
}

NodePicker::NodePicker(const ClusterConfig& config, const std::vector<NodeKind>& kinds, const Demand& demand,
                       const Resources& busy)
    : m_demand(demand)
    , m_fit(*demand.request, demand.use, config.select)
    , m_spreadsEvenly(demand.request->isSpread && config.slurmVersion > SlurmVersion{24, 11})
{
    const auto idle = demand.usable - busy.nodes;
    m_offers.reserve(kinds.size() + (demand.use.takesWholeNodes() ? 0 : busy.shares.size()));
    for (const auto& kind : kinds) {
        if (!kind.nodes.intersects(idle))
            continue;
        if (const auto room = roomOn(*kind.sample, nullptr); room.tasks > 0)
            m_offers.push_back({&kind, nullptr, kind.nodes & idle, room});
    }
    for (const auto& used : busy.shares) {
        if (demand.use.takesWholeNodes() || !demand.usable.contains(used.node))
            continue;
        const auto kind = std::ranges::find_if(kinds, [&](const NodeKind& candidateKind) {
            return candidateKind.readiness != Readiness::NeedsReboot && candidateKind.nodes.contains(used.node);
        });
        if (const auto room = kind != kinds.end() ? roomOn(*kind->sample, &used) : NodeFit::Room(); room.tasks > 0)
            m_offers.push_back({&*kind, &used, {}, room});
    }

    const auto tasksPerNode = dividedRoundingUp(demand.request->tasks, std::max(1, demand.minNodes));
    const auto gresPerNode = dividedRoundingUp(m_fit.jobGresWanted(), std::max(1, demand.minNodes));
    std::ranges::stable_sort(m_offers, {}, [&](const Offer& offer) {
        const bool isTooSmall = offer.room.tasks < tasksPerNode || offer.room.jobGres < gresPerNode;
        // Sharing CPUs slows jobs down, so it is a last resort.
        const int oversubscribedCpus =
            offer.used != nullptr && demand.use.oversubscription > 1 ? offer.used->oversubscribedCpus : 0;
        const std::int64_t loadRank = demand.order == NodeOrder::LeastLoaded ? -offer.room.tasks
                                      : offer.used == nullptr                ? 1
                                                                             : 0;
        return std::tuple(offer.kind->readiness, weightOf(offer), oversubscribedCpus, isTooSmall, loadRank);
    });
}

/// As in Slurm, a node weighs one more if others of its kind count against the job's limits and it doesn't.
std::int64_t NodePicker::weightOf(const Offer& offer) const
{
    const auto& counted = m_demand.countedNodes;
    const bool isPassedOver = !counted.empty() && counted.intersects(offer.kind->nodes)
                              && (offer.used == nullptr || !counted.contains(offer.used->node));
    return offer.kind->sample->weight + (isPassedOver ? 1 : 0);
}

/// `used` is null for an idle node.
NodeFit::Room NodePicker::roomOn(const NodeConfig& node, const NodeShare* used) const
{
    if (used == nullptr)
        return m_fit.roomOn(node, {.cpus = m_demand.use.cpusBeyondCap(node)});
    if (!m_demand.use.hasCpuCap())
        return m_fit.roomOn(node, *used);
    auto capped = *used;
    const int partitionCpus = m_demand.partitionCpus.empty() ? 0 : m_demand.partitionCpus[used->node];
    capped.cpus = std::max(capped.cpus, m_demand.use.cpusBeyondCap(node, partitionCpus));
    return m_fit.roomOn(node, capped);
}

/// A range such as -N 2-8 gets as many nodes as are free, but no node is left without a task or a job-wide GRES.
SelectionGoal NodePicker::goal() const
{
    const auto& request = *m_demand.request;
    const auto gres = m_fit.jobGresWanted();
    const auto mostUseful = std::min<std::int64_t>(
        {m_demand.maxNodes, request.tasks > 0 ? request.tasks : anyNodeCount, gres > 0 ? gres : anyNodeCount});
    const int maxCount = std::max(m_demand.minNodes, static_cast<int>(mostUseful));
    auto wanted = request.usesMinNodes && request.nodeCounts.empty() ? 0 : request.maxNodes;
    if (request.isSpread)
        wanted = std::max(request.maxNodes, request.tasksPerNode > 0 ? 0 : request.tasks);
    return {m_demand.minNodes,
            std::clamp(wanted, m_demand.minNodes, maxCount),
            std::min(maxCount, m_demand.maxNodes),
            {request.tasks, gres}};
}

Bitset NodePicker::candidates(Readiness worstReadiness) const
{
    Bitset nodes;
    for (const auto& offer : m_offers) {
        if (offer.kind->readiness > worstReadiness)
            break;
        if (offer.used != nullptr)
            nodes.insert(offer.used->node);
        else
            nodes |= offer.idle;
    }
    return nodes;
}

int NodePicker::PickedNodes::takeNodes(const Offer& offer, const Bitset& allowedNodes, std::int64_t maxCount)
{
    if (maxCount <= 0
        || (offer.used != nullptr && (!allowedNodes.contains(offer.used->node) || nodes.contains(offer.used->node))))
        return 0;
    if (offer.used == nullptr && !offer.idle.intersects(allowedNodes))
        return 0;
    constexpr int moreThanAnyCluster = 1 << 30;
    auto newNodes = offer.used != nullptr
                        ? Bitset{offer.used->node}
                        : ((offer.idle & allowedNodes) - nodes)
                              .lowest(static_cast<int>(std::min<std::int64_t>(maxCount, moreThanAnyCluster)));
    const int newNodeCount = newNodes.count();
    nodes |= newNodes;
    count += newNodeCount;
    room.tasks += newNodeCount * offer.room.tasks;
    room.jobGres += newNodeCount * offer.room.jobGres;
    if (newNodeCount > 0)
        parts.emplace_back(&offer, std::move(newNodes));
    return newNodeCount;
}

/// Required nodes count towards the quotas first. Nodes that need no reboot are given out before any are rebooted, so
/// that no quota reboots a node that another quota could use in its present modes.
bool NodePicker::meetQuotas(PickedNodes& picked, const std::vector<const Offer*>& rankedOffers,
                            const Bitset& allowedNodes, const std::vector<FeatureChoice::Quota>& quotas) const
{
    std::vector<int> missingCounts;
    std::ranges::transform(quotas, std::back_inserter(missingCounts), &FeatureChoice::Quota::count);
    const auto takeRound = [&](const Bitset& nodes, bool byReboot) {
        for (std::size_t quota = 0; quota < quotas.size(); ++quota) {
            for (const auto* offer : rankedOffers) {
                if (missingCounts[quota] > 0 && (offer->kind->readiness == Readiness::NeedsReboot) == byReboot)
                    missingCounts[quota] -= picked.takeNodes(
                        *offer, nodes & quotas[quota].from.nodesIn(offer->kind->modes), missingCounts[quota]);
            }
        }
    };
    for (const auto* nodes : {&m_demand.required, &allowedNodes}) {
        takeRound(*nodes, false);
        takeRound(*nodes, true);
    }
    return std::ranges::none_of(missingCounts, std::identity());
}

std::optional<NodePicker::PickedNodes> NodePicker::pickInOrder(const std::vector<const Offer*>& rankedOffers,
                                                               const Bitset& allowedNodes,
                                                               const std::vector<FeatureChoice::Quota>& quotas) const
{
    PickedNodes picked;
    const auto takeFrom = [&](const Bitset& nodes, int count) {
        for (auto offer = rankedOffers.begin(); offer != rankedOffers.end() && count > 0; ++offer)
            count -= picked.takeNodes(**offer, nodes, count);
        return count <= 0;
    };
    if (!allowedNodes.containsAll(m_demand.required) || !meetQuotas(picked, rankedOffers, allowedNodes, quotas)
        || !takeFrom(m_demand.required, (m_demand.required - picked.nodes).count()))
        return std::nullopt;
    if (!m_demand.preferred.empty())
        takeFrom(m_demand.preferred & allowedNodes, m_demand.minNodes - picked.count);

    const auto& request = *m_demand.request;
    const int wantedNodeCount = goal().wantedNodes;
    const auto gresWanted = m_fit.jobGresWanted();
    for (const auto* offer : rankedOffers) {
        if (picked.count >= wantedNodeCount && picked.room.tasks >= request.tasks && picked.room.jobGres >= gresWanted)
            break;
        if (offer->used != nullptr && !allowedNodes.contains(offer->used->node))
            continue;
        const auto nodesForTasks = dividedRoundingUp(request.tasks - picked.room.tasks, offer->room.tasks);
        const auto nodesForGres =
            gresWanted > 0 ? dividedRoundingUp(gresWanted - picked.room.jobGres, offer->room.jobGres) : 0;
        picked.takeNodes(*offer, allowedNodes,
                         std::max({std::int64_t{wantedNodeCount - picked.count}, nodesForTasks, nodesForGres}));
    }
    const bool suffices =
        picked.room.tasks >= request.tasks && picked.room.jobGres >= gresWanted && picked.count >= m_demand.minNodes;
    return suffices && picked.count <= m_demand.maxNodes ? std::optional(std::move(picked)) : std::nullopt;
}

std::vector<const NodePicker::Offer*> NodePicker::offersInOrder() const
{
    std::vector<const Offer*> rankedOffers;
    rankedOffers.reserve(m_offers.size());
    for (const auto& offer : m_offers)
        rankedOffers.push_back(&offer);
    return rankedOffers;
}

std::optional<NodePicker::PickedNodes> NodePicker::pickBusyFirst(const Bitset& allowedNodes,
                                                                 const std::vector<FeatureChoice::Quota>& quotas) const
{
    auto rankedOffers = offersInOrder();
    auto picked = pickInOrder(rankedOffers, allowedNodes, quotas);
    if (!picked && rankedOffers.size() > 1 && (m_demand.request->tasks > 0 || m_fit.jobGresWanted() > 0)) {
        // The preferred nodes may be too small to hold the job within its node limit.
        std::ranges::stable_sort(rankedOffers, std::greater(),
                                 [](const Offer* offer) { return std::pair(offer->room.jobGres, offer->room.tasks); });
        picked = pickInOrder(rankedOffers, allowedNodes, quotas);
    }
    return picked;
}

std::optional<NodePicker::PickedNodes> NodePicker::pickByPosition(NodeOrder order, const Bitset& allowedNodes) const
{
    std::vector<NodeSpan> spans;
    // A node that could be rebooted is in several offers, of which the first is the best.
    auto unseenNodes = allowedNodes;
    const auto tierOf = [this](const Offer& offer) { return std::pair(offer.kind->readiness, weightOf(offer)); };
    int tier = 0;
    for (std::size_t index = 0; index < m_offers.size(); ++index) {
        const auto& offer = m_offers[index];
        const auto& node = *offer.kind->sample;
        tier += index > 0 && tierOf(offer) != tierOf(m_offers[index - 1]) ? 1 : 0;
        const int gpus = order == NodeOrder::BestFit
                             ? m_fit.gpusOnOffer(node, offer.used != nullptr ? *offer.used : NodeShare())
                             : 0;
        const auto addSpan = [&](int first, int end) {
            spans.push_back({first,
                             end - first,
                             {tier, -gpus},
                             offer.used != nullptr ? loadOf(node, *offer.used) : 0,
                             offer.room,
                             m_demand.required.contains(first),
                             index});
        };
        if (offer.used == nullptr) {
            const auto nodes = offer.idle & unseenNodes;
            (nodes - m_demand.required).forEachRange(addSpan);
            (nodes & m_demand.required).forEachRange(addSpan);
            unseenNodes -= nodes;
        } else if (allowedNodes.contains(offer.used->node)) {
            addSpan(offer.used->node, offer.used->node + 1);
        }
    }
    std::ranges::sort(spans, {}, &NodeSpan::first);

    PickedNodes picked;
    for (const auto& span : selectNodes(order, std::move(spans), goal())) {
        Bitset nodes;
        nodes.insertRange(span.first, span.end());
        picked.takeNodes(m_offers[span.source], nodes, span.count);
    }
    return picked.count > 0 ? std::optional(std::move(picked)) : std::nullopt;
}

std::optional<Allocation> NodePicker::pick(const Bitset& allowedNodes,
                                           const std::vector<FeatureChoice::Quota>& quotas) const
{
    // This finds nodes whenever there are any, so the order decides only which nodes the job gets.
    auto picked = pickBusyFirst(allowedNodes, quotas);
    if (!picked)
        return std::nullopt;
    const auto order = m_demand.orderFor(m_demand.startsNow);
    if (order == NodeOrder::Contiguous) {
        picked = pickByPosition(order, allowedNodes);
        if (PickedNodes counted; !picked || !meetQuotas(counted, offersInOrder(), picked->nodes, quotas))
            return std::nullopt;
    } else if (order != NodeOrder::BusyFirst && quotas.empty() && m_demand.preferred.empty()) {
        if (auto ordered = pickByPosition(order, allowedNodes))
            picked = std::move(ordered);
    }
    const auto& request = *m_demand.request;
    const bool hasOptionalNodes =
        picked->count > std::max(1, request.minNodes) && (request.isSpread || request.maxNodes > request.minNodes);
    const bool takesTurns = (hasOptionalNodes || m_spreadsEvenly) && request.tasks > picked->count
                            && m_fit.jobGresWanted() == 0 && !m_demand.use.takesWholeNodes();
    return takesTurns ? distributeTasksInTurns(*picked) : distributeTasks(*picked);
}

/// Slurm fills one node after another, and saves a task only for each node that the job must have. Nodes beyond those
/// get their one task from the fullest.
Allocation NodePicker::distributeTasksInTurns(const PickedNodes& picked) const
{
    const auto& request = *m_demand.request;
    std::map<int, Offer> offers;
    std::int64_t tasksLeft = request.tasks;
    int nodesLeft = request.minNodes;
    for (const auto& [offer, nodes] : picked.parts) {
        for (const int node : nodes) {
            auto& tasks =
                offers.emplace(node, Offer{offer->kind, offer->used, {}, offer->room}).first->second.room.tasks;
            if (!m_spreadsEvenly)
                tasks = std::clamp<std::int64_t>(tasksLeft - std::max(0, --nodesLeft), 1, tasks);
            tasksLeft -= tasks;
        }
    }
    std::vector<std::int64_t> taskCounts;
    taskCounts.reserve(offers.size());
    for (const auto& [node, offer] : offers)
        taskCounts.push_back(offer.room.tasks);
    levelDown(taskCounts, request.tasks);

    PickedNodes levelled{.nodes = picked.nodes, .count = picked.count};
    for (auto& [node, offer] : offers) {
        offer.room.tasks = taskCounts[levelled.parts.size()];
        levelled.parts.emplace_back(&offer, Bitset{node});
    }
    return distributeTasks(levelled);
}

/// Returns how many more tasks fit on the CPUs that a node's first task brings, up to an even share of all tasks.
std::int64_t NodePicker::tasksBesideFirst(const Offer& offer, int nodeCount) const
{
    const auto& request = *m_demand.request;
    if (request.tasks == 0 || m_demand.use.takesWholeNodes())
        return 0;
    const auto& node = *offer.kind->sample;
    const std::int64_t evenShare = std::max(request.tasks / nodeCount, node.cpusPerCore());
    return std::clamp<std::int64_t>(std::min(m_fit.tasksOnFewestCpus(node), evenShare), 1, offer.room.tasks) - 1;
}

/// Every node gets one task and one unit of the job-wide GRES. Those that `--nodes` asks for also get the tasks that
/// need no more CPUs. The rest fill one node after another.
Allocation NodePicker::distributeTasks(const PickedNodes& picked) const
{
    const auto& request = *m_demand.request;
    const bool takesWholeNodes = m_demand.use.takesWholeNodes();
    const std::int64_t minGres = m_fit.jobGresWanted() > 0 ? 1 : 0;
    const std::int64_t minTasks = request.tasks > 0 ? 1 : std::max(1, request.tasksPerNode);
    NodeFit::Room unassigned{std::max(0, request.tasks - picked.count),
                             std::max<std::int64_t>(0, m_fit.jobGresWanted() - picked.count)};
    std::int64_t tasksForLaterNodes = 0;
    int requiredNodes = request.minNodes;
    for (const auto& [offer, nodes] : picked.parts) {
        const int count = std::min(nodes.count(), requiredNodes);
        tasksForLaterNodes += tasksBesideFirst(*offer, picked.count) * count;
        requiredNodes -= count;
    }

    Allocation allocation{.resources = {.nodes = picked.nodes, .nodeCount = takesWholeNodes ? picked.count : 0},
                          .size = {picked.count, picked.count}};
    for (const auto& [offer, nodes] : picked.parts) {
        const auto& kind = *offer->kind;
        if (kind.readiness == Readiness::NeedsReboot)
            assignModes(allocation.reboots, {nodes, kind.modes});
        const auto tasksForNode = tasksBesideFirst(*offer, picked.count);
        auto node = nodes.begin();
        for (int remaining = nodes.count(); remaining > 0;) {
            tasksForLaterNodes = std::max<std::int64_t>(0, tasksForLaterNodes - tasksForNode);
            const auto spareTasks =
                std::max(unassigned.tasks - tasksForLaterNodes, std::min(unassigned.tasks, tasksForNode));
            const NodeFit::Room extra{std::min(spareTasks, offer->room.tasks - minTasks),
                                      std::min(unassigned.jobGres, offer->room.jobGres - minGres)};
            // Whole nodes need no NodeShare each, so those with the same load are handled together.
            const int nodeCount = takesWholeNodes && extra.tasks == 0 && extra.jobGres == 0 ? remaining : 1;
            auto share = m_fit.shareOn(*kind.sample, offer->used != nullptr ? *offer->used : NodeShare{*node++},
                                       {minTasks + extra.tasks, minGres + extra.jobGres});
            addToSize(allocation.size, share, nodeCount);
            if (!takesWholeNodes)
                allocation.resources.shares.push_back(std::move(share));
            unassigned = {unassigned.tasks - extra.tasks, unassigned.jobGres - extra.jobGres};
            remaining -= nodeCount;
        }
    }
    std::ranges::sort(allocation.resources.shares, {}, &NodeShare::node);
    return allocation;
}

} // namespace toroid
