// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

#include <QCoreApplication>

namespace toroid {

/// Returns the mode groups without the modes that no node offers. Empty groups stay, so that indexes still match the
/// configuration.
std::vector<ModeGroup> offeredModes(const ClusterConfig& config);

/// Returns the features that no reboot changes, sorted.
Words staticFeatures(const ClusterConfig& config);

/// Nodes in the same modes or, if they offer no modes, with the same static features.
struct FeatureGroup {
    Q_DECLARE_TR_FUNCTIONS(FeatureGroup)

public:
    Bitset nodes;
    bool hasModes = false;
    /// The nodes' modes if `hasModes`, and otherwise their static features.
    Words features;

    /// Puts each node in one group. The groups with modes come first.
    static std::vector<FeatureGroup> allOf(const ClusterState& state);
    static QString nameOfModes(const Words& modes);

    /// No two groups have the same name.
    [[nodiscard]] QString name() const;
};

} // namespace toroid
