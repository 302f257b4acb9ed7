// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/general_settings.h"

namespace toroid {

/// `Adapters=` of toroid.conf: a list of `NAME:TYPE[:WINDOWS[:CAUS[:IMMEDIATE_SLOTS]]]`, or `none`. It replaces what
/// earlier lines said of these nodes.
Result<> readAdapters(std::string_view list, const Bitset& nodes, ClusterConfig& config);

/// With switch/nrt, gives the nodes that toroid.conf left out the usual adapter. Without it, no node has any.
void finishAdapters(const GeneralSettings& general, ClusterConfig& config, Diagnostics& diagnostics);

} // namespace toroid
