// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/mode_plugins.h"

namespace toroid {

/// Modes that toroid.conf, or an hwloc file that it names, gives to some nodes.
struct ModeSetting {
    Location where;
    /// Without nodes, the entry applies to all nodes that offer the modes.
    std::optional<Bitset> nodes;
    Words modes;
};

struct ModeSettings {
    /// A later entry overrides an earlier one.
    std::vector<ModeSetting> initial;
    std::vector<ModeSetting> available;
    std::optional<Location> rebootTimeLine;
};

/// The modes that the KNL plugin's file disallows, and the modes that helpers.conf offers.
struct ModesFromPlugins {
    Words disallowed;
    ModeOffers fromHelpers;
};

/// Adds the modes that each node offers to its features, and sets the modes that it starts in.
void resolveNodeModes(const ModesFromPlugins& plugins, const ModeSettings& settings, ClusterConfig& config,
                      Diagnostics& diagnostics);

} // namespace toroid
