// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "forecast/explanation.h"
#include "hardware/hardware.h"

namespace toroid {

/// For a job that would fit but for blocks in error and failed hardware on the midplanes that it may use.
Explanation faultsInTheWay(const Bitset& usable, const ClusterState& state);

/// What a job that running jobs keep waiting is short of.
struct Shortage {
    /// `cables`, `midplanes` or `c-nodes`.
    std::string_view thing;
    /// A sentence with a blank before it, or nothing.
    std::string detail;
};
Shortage shortageOnTorus(const Demand& demand, const ClusterState& state, const Hardware& hardware);

} // namespace toroid
