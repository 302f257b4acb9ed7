// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "forecast/explanation.h"
#include "hardware/hardware.h"

namespace toroid {

/// Explains which blocks in error and which failed hardware keep a job off the midplanes that it may use.
Explanation explainFaultObstacle(const Bitset& usable, const ClusterState& state);

/// A Shortage names what running jobs hold and a waiting job needs.
struct Shortage {
    /// The resource is a plural noun, such as `cables`, `midplanes` or `c-nodes`.
    std::string_view noun;
    /// The detail is empty, or a sentence with a leading space.
    std::string detail;
};
Shortage shortageOnTorus(const Demand& demand, const ClusterState& state, const Hardware& hardware);

} // namespace toroid
