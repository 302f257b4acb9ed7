// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/midplane.h"

#include <optional>

namespace toroid {

/// A box of `size` c-nodes, a power of two, among the free ones of a midplane. No side is 3 long, and none wraps
/// around. Boxes that follow the node boards come first, as they leave the largest ones free.
std::optional<Bitset> findSubBlock(int size, const Bitset& free);

} // namespace toroid
