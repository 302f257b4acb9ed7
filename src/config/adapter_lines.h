// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/general_settings.h"

namespace toroid {

/// Reads `Adapters=` of toroid.conf, which is a list of `NAME:TYPE[:WINDOWS[:CAUS[:IMMEDIATE_SLOTS]]]`, or `none`. The
/// list replaces what earlier lines said about these nodes.
Result<> readAdapters(std::string_view list, const Bitset& nodes, ClusterConfig& config);

/// With switch/nrt, gives the default adapter to the nodes that toroid.conf left out. Otherwise removes all adapters.
void finishAdapters(const GeneralSettings& general, ClusterConfig& config, Diagnostics& diagnostics);

} // namespace toroid
