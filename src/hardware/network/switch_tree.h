// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_config.h"

#include <functional>

namespace toroid {

/// topology/tree: keeps a job under as low a switch, and on as few leaves, as will hold it.
class SwitchTree {
public:
    using Picker = std::function<std::optional<Allocation>(const Bitset& within)>;

    /// The switches must outlive it.
    explicit SwitchTree(const std::vector<Switch>& switches);

    /// Offers `pick` ever wider sets of the candidates, each under one switch and with all of `required`.
    /// Of the switches of one level, the fullest that will do is taken, which keeps the emptier ones for larger jobs.
    [[nodiscard]] std::optional<Allocation> place(const Bitset& candidates, const Bitset& required, int leastNodes,
                                                  int mostLeaves, const Picker& pick) const;

private:
    [[nodiscard]] std::optional<Allocation> placeOnLeaves(const Bitset& candidates, const Bitset& required,
                                                          int leastNodes, int mostLeaves, const Picker& pick) const;

    const std::vector<Switch>& m_switches;
};

} // namespace toroid
