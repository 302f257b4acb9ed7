// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "fixtures.h"

namespace toroid::testing {

/// Whether commands may take nodes away or give jobs more time, which frees a scheduler from its promises.
enum class Upsets : std::uint8_t { None, Some };

/// A command line that someone might give this cluster next. It may be one that is refused.
std::string randomCommand(Dice& dice, const ClusterState& state, Upsets upsets);

} // namespace toroid::testing
