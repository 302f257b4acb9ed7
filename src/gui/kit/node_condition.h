// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

#include <QColor>
#include <QCoreApplication>

namespace toroid {

/// A node's state as the window shows it: Booting or Powered down where one of them applies, and otherwise its
/// NodeState.
struct NodeCondition {
    Q_DECLARE_TR_FUNCTIONS(NodeCondition)

public:
    enum class Phase : std::uint8_t { Up, Booting, PoweredDown };

    NodeState state = NodeState::Idle;
    Phase phase = Phase::Up;

    static NodeCondition of(int node, const ClusterState& cluster);

    [[nodiscard]] QString name() const;
    /// Returns a colour that is readable as text.
    [[nodiscard]] QColor colour() const;

    /// Describes a running or requested boot in a few words. Returns an empty string if there is none.
    [[nodiscard]] static QString bootSummary(int node, const ClusterState& cluster);
    /// Describes the boot in full sentences, with its modes and reason.
    [[nodiscard]] static QString bootDescription(int node, const ClusterState& cluster);

    /// Formats the node's used and total GRES. On a KNL this includes the current mode's HBM, of which `hbmBytes` are
    /// in use.
    [[nodiscard]] static QString gresInUse(int node, std::int64_t hbmBytes, const ClusterState& cluster);

    auto operator<=>(const NodeCondition&) const = default;
};

Words partitionsOf(int node, const ClusterState& state);

/// Returns the bytes of HBM in use on each node. A job that waits for its nodes to boot uses none yet.
std::vector<std::int64_t> hbmInUse(const ClusterState& state);

} // namespace toroid
