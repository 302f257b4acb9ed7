// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_config.h"

#include <functional>

namespace toroid {

/// Places a job under topology/tree: below the lowest switch, and on the fewest leaf switches, that can hold it.
class SwitchTree {
public:
    using Picker = std::function<std::optional<Allocation>(const Bitset& within)>;

    /// The switches must outlive this object.
    explicit SwitchTree(const std::vector<Switch>& switches);

    /// Calls `pick` with ever larger sets of the candidates, each below one switch and containing all of `required`.
    /// Within a level the fullest switch that fits comes first, which keeps the emptier ones for larger jobs.
    [[nodiscard]] std::optional<Allocation> place(const Bitset& candidates, const Bitset& required, int minNodes,
                                                  int maxLeaves, const Picker& pick) const;

private:
    [[nodiscard]] std::optional<Allocation> placeOnLeaves(const Bitset& candidates, const Bitset& required,
                                                          int minNodes, int maxLeaves, const Picker& pick) const;

    const std::vector<Switch>& m_switches;
};

} // namespace toroid
