// SPDX-License-Identifier: GPL-3.0-only
#include "hardware/nodes/node_picker.h"

#include "base/count_ceiling.h"
#include "slurmtext/units.h"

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
{
    const auto idle = demand.usable - busy.nodes;
    m_offers.reserve(kinds.size() + (demand.use.takesWholeNodes() ? 0 : busy.shares.size()));
    for (const auto& kind : kinds) {
        if (!kind.nodes.intersects(idle))
            continue;
        if (const auto room = m_fit.roomOn(*kind.sample, {}); room.tasks > 0)
            m_offers.push_back({&kind, nullptr, kind.nodes & idle, room});
    }
    for (const auto& used : busy.shares) {
        if (demand.use.takesWholeNodes() || !demand.usable.contains(used.node))
            continue;
        const auto kind = std::ranges::find_if(kinds, [&](const NodeKind& candidateKind) {
            return candidateKind.readiness != Readiness::NeedsReboot && candidateKind.nodes.contains(used.node);
        });
        if (const auto room = kind != kinds.end() ? m_fit.roomOn(*kind->sample, used) : NodeFit::Room(); room.tasks > 0)
            m_offers.push_back({&*kind, &used, {}, room});
    }

    const auto tasksPerNode = dividedRoundingUp(demand.request->tasks, std::max(1, demand.minNodes));
    const auto gresPerNode = dividedRoundingUp(m_fit.jobGresWanted(), std::max(1, demand.minNodes));
    std::ranges::stable_sort(m_offers, {}, [&](const Offer& offer) {
        const bool isTooSmall = offer.room.tasks < tasksPerNode || offer.room.jobGres < gresPerNode;
        // Sharing CPUs slows jobs down, so it is a last resort.
        const int oversubscribedCpus =
            offer.used != nullptr && demand.use.oversubscription > 1 ? offer.used->oversubscribedCpus : 0;
        const std::int64_t loadRank = config.select.leastLoadedFirst ? -offer.room.tasks
                                      : offer.used == nullptr        ? 1
                                                                     : 0;
        return std::tuple(offer.kind->readiness, offer.kind->sample->weight, oversubscribedCpus, isTooSmall, loadRank);
    });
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

    // A range such as -N 2-8 gets as many nodes as are free.
    const auto& request = *m_demand.request;
    const int maxCount =
        std::max(m_demand.minNodes, std::min(m_demand.maxNodes, request.tasks > 0 ? request.tasks : anyNodeCount));
    const int wantedNodeCount = std::clamp(request.maxNodes, m_demand.minNodes, maxCount);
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

std::optional<Allocation> NodePicker::pick(const Bitset& allowedNodes,
                                           const std::vector<FeatureChoice::Quota>& quotas) const
{
    std::vector<const Offer*> rankedOffers;
    rankedOffers.reserve(m_offers.size());
    for (const auto& offer : m_offers)
        rankedOffers.push_back(&offer);
    auto picked = pickInOrder(rankedOffers, allowedNodes, quotas);

    if (!picked && rankedOffers.size() > 1 && (m_demand.request->tasks > 0 || m_fit.jobGresWanted() > 0)) {
        // The preferred nodes may be too small to hold the job within its node limit.
        std::ranges::stable_sort(rankedOffers, std::greater(),
                                 [](const Offer* offer) { return std::pair(offer->room.jobGres, offer->room.tasks); });
        picked = pickInOrder(rankedOffers, allowedNodes, quotas);
    }
    return picked ? std::optional(distributeTasks(*picked)) : std::nullopt;
}

/// Every node gets one task and one unit of the job-wide GRES. The rest fill one node after another.
Allocation NodePicker::distributeTasks(const PickedNodes& picked) const
{
    const auto& request = *m_demand.request;
    const bool takesWholeNodes = m_demand.use.takesWholeNodes();
    const std::int64_t minGres = m_fit.jobGresWanted() > 0 ? 1 : 0;
    const std::int64_t minTasks = request.tasks > 0 ? 1 : std::max(1, request.tasksPerNode);
    NodeFit::Room unassigned{std::max(0, request.tasks - picked.count),
                             std::max<std::int64_t>(0, m_fit.jobGresWanted() - picked.count)};

    Allocation allocation{.resources = {.nodes = picked.nodes, .nodeCount = takesWholeNodes ? picked.count : 0},
                          .size = {picked.count, picked.count}};
    for (const auto& [offer, nodes] : picked.parts) {
        const auto& kind = *offer->kind;
        if (kind.readiness == Readiness::NeedsReboot)
            assignModes(allocation.reboots, {nodes, kind.modes});
        auto node = nodes.begin();
        for (int remaining = nodes.count(); remaining > 0;) {
            const NodeFit::Room extra{std::min(unassigned.tasks, offer->room.tasks - minTasks),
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
