// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

#include <QColor>
#include <QCoreApplication>

namespace toroid {

/// A node's state as the window shows it: Slurm's base state, unless a boot or power saving says more.
struct NodeCondition {
    Q_DECLARE_TR_FUNCTIONS(NodeCondition)

public:
    enum class Phase : std::uint8_t { Up, Booting, PoweredDown };

    NodeState state = NodeState::Idle;
    Phase phase = Phase::Up;

    static NodeCondition of(int node, const ClusterState& cluster);

    [[nodiscard]] QString name() const;
    /// One that reads well as text.
    [[nodiscard]] QColor colour() const;

    /// The boot that is under way or asked for, in a few words; empty if there is none.
    [[nodiscard]] static QString bootSummary(int node, const ClusterState& cluster);
    /// The same in sentences, with the modes and the reason.
    [[nodiscard]] static QString bootStory(int node, const ClusterState& cluster);

    /// With the HBM of its present mode, of which `hbmBytes` are in use.
    [[nodiscard]] static QString gresInUse(int node, std::int64_t hbmBytes, const ClusterState& cluster);

    auto operator<=>(const NodeCondition&) const = default;
};

Words partitionsOf(int node, const ClusterState& state);

/// In bytes, for each node. A job that waits for its nodes to boot uses none yet.
std::vector<std::int64_t> hbmInUse(const ClusterState& state);

} // namespace toroid
