// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "hardware/network/switch_tree.h"

namespace toroid {

/// TopologyParam=dragonfly: a job gets one group if one will hold it, and is otherwise spread evenly over as many as
/// it may use, which gives it the most links between groups. Each leaf switch is a group.
class Dragonfly {
public:
    /// The switches must outlive it.
    explicit Dragonfly(const std::vector<Switch>& switches);

    struct Wish {
        Bitset candidates;
        /// Taken first within a group, and counted in choosing a single one.
        Bitset preferred;
        Bitset required;
        int nodes = 0;
        /// 0 for any number.
        int mostGroups = 0;
    };

    [[nodiscard]] std::optional<Allocation> place(const Wish& wish, const SwitchTree::Picker& pick) const;

private:
    [[nodiscard]] std::optional<Allocation> placeInOneGroup(const Wish& wish, const SwitchTree::Picker& pick) const;

    std::vector<const Switch*> m_groups;
};

} // namespace toroid
