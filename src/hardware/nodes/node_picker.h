// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "hardware/nodes/node_fit.h"

namespace toroid {

enum class Readiness : std::uint8_t { Ready, Waking, NeedsReboot };

/// Nodes that a job can't tell apart while they are idle.
struct NodeKind {
    const NodeConfig* sample = nullptr;
    Bitset nodes;
    /// Those that the job would find them in. A node that could be rebooted is in a kind for each outcome.
    Words modes;
    Readiness readiness = Readiness::Ready;
};

/// For a job that has the same share of so many nodes.
void addToSize(JobSize& size, const NodeShare& share, int times);

/// Picks one job's nodes at one time, and lays its tasks out on them. Idle nodes are handled a kind at a time, so the
/// cost doesn't grow with their number.
class NodePicker {
public:
    NodePicker(const ClusterConfig& config, const std::vector<NodeKind>& kinds, const Demand& demand,
               const Resources& busy);

    /// The usable nodes with room for at least one task, that are at least this ready.
    [[nodiscard]] Bitset candidates(Readiness worst = Readiness::NeedsReboot) const;

    /// The readiest first, and then the lightest; then those roomy enough to keep the job on few nodes; then, to leave
    /// others idle, those already in use.
    [[nodiscard]] std::optional<Allocation> pick(const Bitset& within,
                                                 const std::vector<FeatureChoice::Quota>& quotas) const;

private:
    /// Idle nodes of one kind, or else the one node of `used`.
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

        /// Takes up to `most` of the offer's nodes that lie `within`, and returns how many that was.
        int take(const Offer& offer, const Bitset& within, std::int64_t most);
    };

    [[nodiscard]] std::optional<PickedNodes> fill(const std::vector<const Offer*>& order, const Bitset& within,
                                                  const std::vector<FeatureChoice::Quota>& quotas) const;
    bool meetQuotas(PickedNodes& basket, const std::vector<const Offer*>& order, const Bitset& within,
                    const std::vector<FeatureChoice::Quota>& quotas) const;
    [[nodiscard]] Allocation layOut(const PickedNodes& basket) const;

    const Demand& m_demand;
    NodeFit m_fit;
    std::vector<Offer> m_offers;
};

} // namespace toroid
