// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/slurm/fields.h"
#include "cluster/usage.h"

namespace toroid {

Words qosCommand();
Words associationsCommand(const std::string& cluster);
Words usersCommand();
/// Converts the output of those three commands to the format of `sacctmgr dump`. Returns empty text if they show no
/// association.
std::string accountsFileOf(std::string_view qos, std::string_view associations, std::string_view users);

Words sshareCommand();
std::vector<Usage> parseSshare(std::string_view text, Time now);

} // namespace toroid
