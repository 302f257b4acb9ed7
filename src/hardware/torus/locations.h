// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/torus.h"

/// IBM's names for where hardware stands, such as `R10-M1-N04-J17`. Only a real machine's database knows its floor
/// plan, so these assume one: a rack holds two consecutive midplanes, and a row holds the midplanes that differ only in
/// Y and Z.
namespace toroid {

/// `rack` counts from 0 within its row, and `midplane` within its rack.
struct RackPosition {
    int row = 0;
    int rack = 0;
    int midplane = 0;
};

RackPosition rackPositionOf(const TorusShape& shape, int midplane);

/// Returns a name such as `R10-M1`: row 1, rack 0 of that row, midplane 1 of that rack.
std::string midplaneLocation(const TorusShape& shape, int midplane);
/// Returns the midplane's location followed by the node board and the c-node, as in `R10-M1-N04-J17`. `computeNode`
/// counts within the midplane.
std::string computeNodeLocation(const TorusShape& shape, int midplane, int computeNode);

} // namespace toroid
