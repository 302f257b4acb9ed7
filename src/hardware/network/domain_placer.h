// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/topology.h"
#include "hardware/network/switch_tree.h"

namespace toroid {

/// Blocks, rings and tori, each of which allows a job only certain sets of nodes.
class DomainPlacer {
public:
    struct Wish {
        Bitset candidates;
        Bitset required;
        int leastNodes = 0;
        int mostNodes = 0;
    };

    /// All three must outlive it.
    DomainPlacer(const Topology& topology, const Wish& wish, const SwitchTree::Picker& pick);

    /// Offers `pick` each set that is allowed, those with the most nodes first.
    [[nodiscard]] std::optional<Allocation> place() const;

    /// Why a job of so many nodes finds no place even when all are idle.
    [[nodiscard]] static std::string explainMisfit(const Topology& topology, int nodes);

private:
    [[nodiscard]] std::optional<Allocation> inBlocks(int count) const;
    [[nodiscard]] std::optional<Allocation> inRing(const Domain& ring, int count) const;
    [[nodiscard]] std::optional<Allocation> inTorus(const Domain& torus, int count) const;
    [[nodiscard]] std::optional<Allocation> inBox(const Domain& torus, Triple anchor, Triple size) const;
    [[nodiscard]] std::optional<Allocation> onExactly(const Bitset& nodes) const;
    /// Those of the sets with the required nodes, and then the largest.
    [[nodiscard]] Bitset best(std::vector<Bitset> sets, std::int64_t count) const;

    const Topology& m_topology;
    const Wish& m_wish;
    const SwitchTree::Picker& m_pick;
};

} // namespace toroid
