// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

namespace toroid {

/// Describes a command in one line for the audit log, as in `drain n[1-2] (fan)`. The state supplies the job labels.
std::string describeCommand(const Command& command, const ClusterState& state);

/// Returns the words that the description of every edit and undo of this layout has.
std::string layoutInAuditLog(const std::string& name);

} // namespace toroid
