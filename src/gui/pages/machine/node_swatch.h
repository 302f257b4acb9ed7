// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/kit/node_condition.h"
#include "gui/kit/picture.h"

namespace toroid {

/// The ground of a node's tile, on which its jobs are painted.
Swatch groundOf(NodeCondition condition);

} // namespace toroid
