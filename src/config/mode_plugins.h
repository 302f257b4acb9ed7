// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/general_settings.h"

namespace toroid {

/// The plugins that NodeFeaturesPlugins names.
struct ModePlugins {
    /// `knl_generic`, `knl_cray` or empty.
    std::string knl;
    bool helpers = false;
};

ModePlugins readModePlugins(const GeneralSettings& general, Diagnostics& diagnostics);

/// Each entry lists the modes that a set of nodes can be booted into.
using ModeOffers = std::vector<NodeModes>;

/// Reads knl_generic.conf or knl_cray.conf, and adds a ModeGroup each for MCDRAM and NUMA to `modes`. Returns the
/// modes that the file disallows.
Words readKnlConf(const std::vector<ConfigLine>& lines, const ModePlugins& plugins, ModeConfig& modes,
                  Diagnostics& diagnostics);
/// Returns the modes that a Knights Landing's BIOS offers unless toroid.conf says otherwise.
Words defaultKnlModes();

/// Reads helpers.conf. It adds a ModeGroup for each MutuallyExclusive list, and one for each other feature.
ModeOffers readHelpersConf(const std::vector<ConfigLine>& lines, ClusterConfig& config, Diagnostics& diagnostics);

/// Returns the nodes that have one of these features in slurm.conf, or all nodes if no node has any of them.
Bitset nodesWithAnyFeatureOrAll(const Words& features, const NodeTable& nodes);

} // namespace toroid
