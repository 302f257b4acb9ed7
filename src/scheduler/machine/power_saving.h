// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

namespace toroid {

/// Powers down the idle nodes for which SuspendTime has run out or an administrator has asked, as far as SuspendRate
/// allows, and sets the time of the next check.
void powerDownIdleNodes(const ClusterState& state, Facts& facts);

/// Splits the boot of powered-down nodes into parts that begin a minute apart, so that together with `otherBoots` they
/// keep to ResumeRate.
std::vector<Boot> powerUpsFor(Boot boot, const std::vector<Boot>& otherBoots, const ClusterConfig& config);

} // namespace toroid
