// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/mode_plugins.h"

namespace toroid {

/// What toroid.conf, or a topology that it names, says of some nodes' modes.
struct StatedModes {
    Location where;
    /// Absent for all that offer the modes.
    std::optional<Bitset> nodes;
    Words modes;
};

struct ModeStatements {
    /// Later ones win.
    std::vector<StatedModes> initial;
    std::vector<StatedModes> available;
    std::optional<Location> rebootTimeLine;
};

/// What the plugins' files leave to be decided node by node.
struct PluginModes {
    Words ruledOut;
    ModeOffers ofHelpers;
};

/// Gives each node the modes that it offers, as features, and those that it starts in.
void settleNodeModes(const PluginModes& plugins, const ModeStatements& statements, ClusterConfig& config,
                     Diagnostics& diagnostics);

} // namespace toroid
