// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/general_settings.h"

namespace toroid {

/// What it says takes effect only where jobs really run.
void readCgroupConf(const std::vector<ConfigLine>& lines, const GeneralSettings& general, Confinement& confinement,
                    Diagnostics& diagnostics);

} // namespace toroid
