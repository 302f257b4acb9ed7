// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/general_settings.h"

#include <span>

namespace toroid {

struct KnlConfigLines {
    std::span<const ConfigLine> slurmConf;
    std::span<const ConfigLine> gresConf;
    /// knl_generic.conf or knl_cray.conf.
    std::span<const ConfigLine> pluginConf;
};

/// Warns of nodes that snc4 would set DOWN, and advises on what a real KNL machine needs although emulation doesn't.
void reviewKnlSettings(const KnlConfigLines& lines, const ClusterConfig& config, const GeneralSettings& general,
                       Diagnostics& diagnostics);

} // namespace toroid
