// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/slurm_conf.h"

namespace toroid {

/// Like loadConfig(), for a cluster that is `running`. Its warnings allow for the accounts that sacctmgr has made.
Result<LoadedConfig> reloadConfig(const std::string& path, const ClusterConfig& running);

} // namespace toroid
