// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "fixtures.h"

namespace toroid::testing {

/// Whether commands may take nodes away or give jobs more time, which frees a scheduler from its promises.
enum class Upsets : std::uint8_t { None, Some };

/// A command line that someone might give this cluster next. It may be one that is refused. Where jobs share
/// nodes, it uses all that the clusters of sharedClusters() have.
std::string randomCommand(Dice& dice, const ClusterState& state, Upsets upsets);

struct NamedFiles {
    std::string name;
    std::vector<ConfigFile> files;
};

/// Clusters under cons_tres: one without preemption or changing priorities first, then one for each way to preempt.
std::vector<NamedFiles> sharedClusters();

} // namespace toroid::testing
