// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/partition.h"
#include "config/config_lines.h"

namespace toroid {

/// Reads one setting of a partition, from slurm.conf or scontrol. Returns false if the key is not modelled.
Result<bool> readPartitionSetting(const Setting& setting, PartitionSettings& settings);

/// Like parseTimeLimit(), but 0 means zero and not unlimited, as it does in scontrol and slurm.conf.
Result<Seconds> parseExactTimeLimit(std::string_view text);

} // namespace toroid
