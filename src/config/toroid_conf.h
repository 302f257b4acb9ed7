// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/node_modes.h"
#include "config/registration.h"

namespace toroid {

struct StatedTopology {
    Location where;
    Bitset nodes;
    std::string file;
};

/// What real nodes would report of themselves.
struct EmulatedNodes {
    Registrations registrations;
    ModeStatements modes;
    std::vector<StatedTopology> topologies;
};

/// Fills in the groups, and puts what nodes are said to register over what gres.conf says. Gives the line that names
/// the accounts file, or null.
const ConfigLine* readToroidConf(const std::vector<ConfigLine>& lines, ClusterConfig& config, EmulatedNodes& emulated,
                                 Diagnostics& diagnostics);

} // namespace toroid
