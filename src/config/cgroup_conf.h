// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/general_settings.h"

namespace toroid {

/// Reads cgroup.conf. Its settings affect only jobs that really run, and not emulated ones.
void readCgroupConf(const std::vector<ConfigLine>& lines, const GeneralSettings& general, Confinement& confinement,
                    Diagnostics& diagnostics);

} // namespace toroid
