// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/general_settings.h"

namespace toroid {

/// Emulated jobs have no processes to confine, so the file is only checked.
void readCgroupConf(const std::vector<ConfigLine>& lines, const GeneralSettings& general, Confinement& confinement, Diagnostics& diagnostics);

} // namespace toroid
