// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/node.h"
#include "cluster/resources.h"

namespace toroid {

/// Estimates a real job's GRES on one of its nodes, as Slurm reports only their total. `used` is what other jobs have.
Counts estimateGresOnNode(const NodeConfig& node, const JobSize& size, const Counts& used);

} // namespace toroid
