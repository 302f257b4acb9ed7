// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

namespace toroid {

/// What a command asks for, in a line of English: `drain n[1-2] (fan)`. The state gives jobs their labels.
std::string describeCommand(const Command& command, const ClusterState& state);

} // namespace toroid
