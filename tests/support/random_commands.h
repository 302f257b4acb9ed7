// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "fixtures.h"

namespace toroid::testing {

/// Says whether random commands may take nodes away or give jobs more time, which can break planned starts.
enum class Disruptions : std::uint8_t { None, Some };

/// Returns a plausible next command line for this cluster, which may be one that is refused. On shared nodes it uses
/// the GRES, licences, features and users of sharedClusters().
std::string randomCommand(Random& random, const ClusterState& state, Disruptions disruptions);

struct NamedFiles {
    std::string name;
    std::vector<ConfigFile> files;
};

/// Returns clusters under cons_tres: first one without preemption or changing priorities, then one for each way to
/// preempt.
std::vector<NamedFiles> sharedClusters();

} // namespace toroid::testing
