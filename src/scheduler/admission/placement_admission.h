// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "hardware/hardware.h"

namespace toroid {

/// Fails if the job's `--prefer` names an unknown feature, or its MCS label is not allowed.
Result<> checkPlacementOptions(const JobRequest& request, const std::string& account, const ClusterConfig& config);

/// Fails if the job's `--segment` or its `--prefer` could never be met in the partition.
Result<> checkPlacementIn(const Partition& partition, const JobRequest& request, const JobTerms& terms,
                          const ClusterConfig& config, const Hardware& hardware);

} // namespace toroid
