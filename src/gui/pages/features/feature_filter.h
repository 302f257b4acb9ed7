// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

#include <QStringList>

namespace toroid {

/// Says which nodes the Features page's table shows.
struct FeatureFilter {
    /// `Changing` is for nodes that are booting or have a reboot requested.
    enum class Scope : std::uint8_t { All, Changing, PoweredDown };

    Scope scope = Scope::All;
    /// Each word must be an active feature of the node, part of its name or state, or a host list that includes it.
    QStringList words;
    /// If set, only these nodes can match.
    std::optional<Bitset> nodes;

    [[nodiscard]] Bitset matchingNodes(const ClusterState& state) const;
};

} // namespace toroid
