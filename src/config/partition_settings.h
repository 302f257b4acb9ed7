// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/partition.h"
#include "config/config_lines.h"

namespace toroid {

/// Reads one setting of a partition, from slurm.conf or scontrol. Returns false if the key is not modelled.
Result<bool> readPartitionSetting(const Setting& setting, PartitionSettings& settings);

/// Parses a time limit for scontrol or slurm.conf, where 0 means zero. Only sbatch takes 0 for unlimited.
Result<Seconds> parseExactTimeLimit(std::string_view text);

} // namespace toroid
