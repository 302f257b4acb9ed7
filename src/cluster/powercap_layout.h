// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "layouts/layout.h"

namespace toroid {

struct ClusterState;

/// Whether the power model sets this key: `CurrentPower` or `CurrentFreq` of the layout `powercap`.
bool isSetByPowerModel(const Layout& layout, int key, const ClusterState& state);

/// Returns the layout `powercap` with what each node draws now and its frequency, and with the sums of the watts on the
/// entities above the nodes. These values are never stored. Any other layout is returned as it is.
Layout withCurrentPower(const Layout& layout, const ClusterState& state);

} // namespace toroid
