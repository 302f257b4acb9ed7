// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "hardware/network/switch_tree.h"

namespace toroid {

/// Places a job under TopologyParam=dragonfly, where each leaf switch is a group. The job gets one group if it fits in
/// one. Otherwise it is spread evenly over as many groups as it may use, which gives it the most links between groups.
class Dragonfly {
public:
    /// The switches must outlive this object.
    explicit Dragonfly(const std::vector<Switch>& switches);

    struct Request {
        Bitset candidates;
        /// These nodes are picked first within a group, and a group with more of them is preferred.
        Bitset preferred;
        Bitset required;
        int nodes = 0;
        /// 0 means any number of groups.
        int maxGroups = 0;
    };

    [[nodiscard]] std::optional<Allocation> place(const Request& request, const SwitchTree::Picker& pick) const;

private:
    [[nodiscard]] std::optional<Allocation> placeInOneGroup(const Request& request,
                                                            const SwitchTree::Picker& pick) const;

    std::vector<const Switch*> m_groups;
};

} // namespace toroid
