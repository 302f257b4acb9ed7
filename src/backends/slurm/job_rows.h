// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/slurm/fields.h"
#include "backends/slurm/observation.h"

namespace toroid {

/// Reads a row of squeue, sacct or `scontrol -o show job`. GRES and licences that the configuration lacks are left out.
Result<ObservedJob> readJob(const Fields& fields, StateSource source, const ClusterConfig& config);

} // namespace toroid
