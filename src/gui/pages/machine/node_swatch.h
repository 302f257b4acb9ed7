// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/kit/node_condition.h"
#include "gui/kit/picture.h"

namespace toroid {

/// Returns the background of a node's tile. The node's jobs are painted over it.
Swatch backgroundOf(NodeCondition condition);

} // namespace toroid
