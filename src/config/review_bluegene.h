// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/general_settings.h"

namespace toroid {

/// Warns of settings that would go wrong on a real BlueGene. Does nothing on any other machine.
void reviewBlueGene(const ClusterConfig& config, const GeneralSettings& general,
                    const std::vector<Location>& partitionLines, const std::vector<ConfigLine>& blueGeneLines,
                    Diagnostics& diagnostics);

} // namespace toroid
