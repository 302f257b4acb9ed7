// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

namespace toroid {

/// Adds the facts that make the components of each heterogeneous job follow one that has ended the whole job, been
/// requeued or been suspended. So the code that ends or preempts jobs needn't know of components.
void keepComponentsTogether(const ClusterState& state, Facts& facts);

} // namespace toroid
