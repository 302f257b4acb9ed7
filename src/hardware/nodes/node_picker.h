// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "hardware/nodes/node_selection.h"

namespace toroid {

/// Whether a job could use a node at once, after it has booted or powered up, or only after a reboot into other modes.
enum class Readiness : std::uint8_t { Ready, Waking, NeedsReboot };

/// A NodeKind is a set of nodes that are identical for placement while they are idle.
struct NodeKind {
    /// The configuration of one of the nodes, which stands for all of them.
    const NodeConfig* sample = nullptr;
    Bitset nodes;
    /// The modes in which the job would run. A node that could be rebooted appears in one kind for each outcome.
    Words modes;
    Readiness readiness = Readiness::Ready;
};

/// The kinds of a cluster's nodes, sorted by Weight.
struct NodeKinds {
    std::vector<NodeKind> list;
    /// For each node, its kind's index in `list`.
    std::vector<int> kindOfNode;
    Bitset nodesWithBoundGpus;
};

/// Adds `share` to a job's size once for each of `nodeCount` nodes.
void addToSize(JobSize& size, const NodeShare& share, int nodeCount);

/// Picks the nodes for one job at one time, and distributes its tasks over them. Idle nodes of one kind are handled
/// together, so the cost doesn't grow with their number.
class NodePicker {
public:
    NodePicker(const ClusterConfig& config, const std::vector<NodeKind>& kinds, const Demand& demand,
               const Resources& busy);

    /// Returns the usable nodes that have room for at least one task and are at least as ready as `worstReadiness`.
    [[nodiscard]] Bitset candidates(Readiness worstReadiness = Readiness::NeedsReboot) const;

    /// Prefers nodes that need no boot, then a lower Weight, and then follows the demand's NodeOrder.
    [[nodiscard]] std::optional<Allocation> pick(const Bitset& allowedNodes,
                                                 const std::vector<FeatureChoice::Quota>& quotas) const;

private:
    /// An Offer is either all idle nodes of one kind, or the one partly used node in `used`.
    struct Offer {
        const NodeKind* kind = nullptr;
        const NodeShare* used = nullptr;
        Bitset idle;
        NodeFit::Room room;
    };

    struct PickedNodes {
        std::vector<std::pair<const Offer*, Bitset>> parts;
        Bitset nodes;
        int count = 0;
        NodeFit::Room room;

        /// Takes up to `maxCount` of the offer's nodes that are also in `allowedNodes`, and returns how many it took.
        int takeNodes(const Offer& offer, const Bitset& allowedNodes, std::int64_t maxCount);
    };

    [[nodiscard]] NodeFit::Room roomOn(const NodeConfig& node, const NodeShare* used) const;
    [[nodiscard]] std::int64_t weightOf(const Offer& offer) const;
    [[nodiscard]] SelectionGoal goal() const;
    /// Follows NodeOrder::BusyFirst, but prefers nodes that are large enough to keep the job on few of them.
    [[nodiscard]] std::optional<PickedNodes> pickBusyFirst(const Bitset& allowedNodes,
                                                           const std::vector<FeatureChoice::Quota>& quotas) const;
    /// Follows any other NodeOrder.
    [[nodiscard]] std::optional<PickedNodes> pickByPosition(NodeOrder order, const Bitset& allowedNodes) const;
    [[nodiscard]] std::optional<PickedNodes> pickInOrder(const std::vector<const Offer*>& rankedOffers,
                                                         const Bitset& allowedNodes,
                                                         const std::vector<FeatureChoice::Quota>& quotas) const;
    bool meetQuotas(PickedNodes& picked, const std::vector<const Offer*>& rankedOffers, const Bitset& allowedNodes,
                    const std::vector<FeatureChoice::Quota>& quotas) const;
    [[nodiscard]] std::vector<const Offer*> offersInOrder() const;
    [[nodiscard]] std::int64_t tasksBesideFirst(const Offer& offer, int nodeCount) const;
    [[nodiscard]] Allocation distributeTasks(const PickedNodes& picked) const;
    [[nodiscard]] Allocation distributeTasksInTurns(const PickedNodes& picked) const;

    const Demand& m_demand;
    NodeFit m_fit;
    /// After 24.11, `--spread-job` gives each node about as many tasks as the others.
    bool m_spreadsEvenly;
    std::vector<Offer> m_offers;
};

} // namespace toroid
