// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/midplane.h"

#include <optional>

namespace toroid {

/// Finds a box of `size` c-nodes, a power of two, among a midplane's free c-nodes. Each side's length is a power of two
/// as well, and no side wraps around. Boxes aligned with the node boards come first, because they leave the largest
/// boxes free.
std::optional<Bitset> findSubBlock(int size, const Bitset& free);

} // namespace toroid
