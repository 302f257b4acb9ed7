// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/torus.h"

/// IBM's names for where hardware stands, such as `R10-M1-N04-J17`. Only a real machine's database knows its floor
/// plan, so these assume one: a rack holds two consecutive midplanes, and a row holds those that differ only in Y and
/// Z.
namespace toroid {

/// Returns `R`, the row, the rack within it, `-M` and the midplane within that.
std::string midplaneLocation(const TorusShape& shape, int midplane);
/// Adds the node board and the c-node on it. `computeNode` counts within the midplane.
std::string computeNodeLocation(const TorusShape& shape, int midplane, int computeNode);

} // namespace toroid
