// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_config.h"
#include "config/config_lines.h"

namespace toroid {

class GeneralSettings;

/// Those that NodeFeaturesPlugins names.
struct ModePlugins {
    /// `knl_generic`, `knl_cray`, or empty.
    std::string knl;
    bool helpers = false;
};

ModePlugins readModePlugins(const GeneralSettings& general, Diagnostics& diagnostics);

/// Modes that some nodes can be booted into.
using ModeOffers = std::vector<NodeModes>;

/// The KNL plugin's tool, as it is until the plugin's file says otherwise. It has no path.
ModePrograms withKnlDefaults(ModePrograms programs, const ModePlugins& plugins);
/// knl_generic.conf or knl_cray.conf. It adds the MCDRAM and NUMA groups, and gives the modes that it rules out.
Words readKnlConf(const std::vector<ConfigLine>& lines, ModeConfig& modes, Diagnostics& diagnostics);
/// What a Knights Landing's BIOS offers unless toroid.conf says otherwise.
Words usualKnlModes();

/// helpers.conf. It adds a group for each MutuallyExclusive list, and one for each other feature.
ModeOffers readHelpersConf(const std::vector<ConfigLine>& lines, ClusterConfig& config, Diagnostics& diagnostics);

/// SuspendTime and the keys that go with it.
void readPowerSaving(const ModePlugins& plugins, const GeneralSettings& general, ClusterConfig& config,
                     Diagnostics& diagnostics);

} // namespace toroid
