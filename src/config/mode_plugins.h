// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_config.h"
#include "config/config_lines.h"

namespace toroid {

class GeneralSettings;

/// The plugins that NodeFeaturesPlugins names.
struct ModePlugins {
    /// This is `knl_generic`, `knl_cray` or empty.
    std::string knl;
    bool helpers = false;
};

ModePlugins readModePlugins(const GeneralSettings& general, Diagnostics& diagnostics);

/// Each entry lists the modes that a set of nodes can be booted into.
using ModeOffers = std::vector<NodeModes>;

/// Adds the defaults for the KNL plugin's tool (syscfg or capmc), which the plugin's file may override. There is no
/// default path.
ModePrograms withKnlDefaults(ModePrograms programs, const ModePlugins& plugins);
/// Reads knl_generic.conf or knl_cray.conf, and adds the MCDRAM and NUMA groups. Returns the modes that it disallows.
Words readKnlConf(const std::vector<ConfigLine>& lines, ModeConfig& modes, Diagnostics& diagnostics);
/// Returns the modes that a Knights Landing's BIOS offers unless toroid.conf says otherwise.
Words defaultKnlModes();

/// Reads helpers.conf. It adds a group of modes for each MutuallyExclusive list, and one for each other feature.
ModeOffers readHelpersConf(const std::vector<ConfigLine>& lines, ClusterConfig& config, Diagnostics& diagnostics);

} // namespace toroid
