// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

#include <QStringList>

namespace toroid {

/// Says which nodes the Features page's table shows.
struct FeatureFilter {
    enum class Scope : std::uint8_t { All, Changing, PoweredDown };

    Scope scope = Scope::All;
    /// Each word must be an active feature of the node, part of its name or state, or a host list that includes it.
    QStringList words;
    std::optional<Bitset> nodes;

    [[nodiscard]] Bitset matchingNodes(const ClusterState& state) const;
};

} // namespace toroid
