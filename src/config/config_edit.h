// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/config_lines.h"

namespace toroid {

/// Adds the setting to the configuration's text and loads the result. The key may belong in slurm.conf, in
/// SchedulerParameters or in a file beside slurm.conf. A setting that would have no effect is refused.
Result<std::shared_ptr<const ClusterConfig>> withSetting(const ClusterConfig& config, const Setting& setting);

} // namespace toroid
