// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/partition.h"
#include "config/config_lines.h"

namespace toroid {

/// Takes in one setting of a partition, from slurm.conf or scontrol. False if the key is not one that is modelled.
Result<bool> readPartitionSetting(const Setting& setting, PartitionSettings& settings);

/// Only sbatch takes a limit of 0 for none. To scontrol and slurm.conf it is no time at all.
Result<Seconds> parseExactTimeLimit(std::string_view text);

} // namespace toroid
