// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/registration.h"

namespace toroid {

/// Fills in the groups, and puts what nodes are said to register over what gres.conf says. Gives the line that names
/// the accounts file, or null.
const ConfigLine* readToroidConf(const std::vector<ConfigLine>& lines, ClusterConfig& config,
                                 Registrations& registrations, Diagnostics& diagnostics);

} // namespace toroid
