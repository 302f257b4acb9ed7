// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/registration.h"

namespace toroid {

/// Returns the GRES that each node registers according to gres.conf. No device file is opened.
Registrations readGresConf(const Location& file, const std::vector<ConfigLine>& lines, const ClusterConfig& config,
                           Diagnostics& diagnostics);

} // namespace toroid
