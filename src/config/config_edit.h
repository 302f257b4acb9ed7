// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/config_lines.h"

namespace toroid {

/// The configuration with one more setting, read again from its text. The key is looked for in slurm.conf, among
/// the SchedulerParameters, and in the files beside it. One that would have no effect is refused.
Result<std::shared_ptr<const ClusterConfig>> withSetting(const ClusterConfig& config, const Setting& setting);

} // namespace toroid
