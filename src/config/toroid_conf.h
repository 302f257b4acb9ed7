// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/node_modes.h"
#include "config/registration.h"

namespace toroid {

struct HwlocFileSetting {
    Location where;
    Bitset nodes;
    std::string file;
};

/// What toroid.conf and gres.conf say that the nodes would report about themselves.
struct EmulatedNodes {
    Registrations registrations;
    ModeSettings modes;
    std::vector<HwlocFileSetting> hwlocFiles;
};

/// Reads toroid.conf. What it says about nodes overrides gres.conf. Returns the line with `Accounts=`, or null.
const ConfigLine* readToroidConf(const std::vector<ConfigLine>& lines, ClusterConfig& config, EmulatedNodes& emulated,
                                 Diagnostics& diagnostics);

} // namespace toroid
