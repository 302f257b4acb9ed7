// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/midplane.h"

#include <optional>

namespace toroid {

/// Finds a box of `size` c-nodes, a power of two, among a midplane's free c-nodes. No side is 3 long, and none wraps
/// around. Boxes aligned with the node boards come first, because they leave the largest boxes free.
std::optional<Bitset> findSubBlock(int size, const Bitset& free);

} // namespace toroid
