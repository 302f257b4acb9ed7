// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/command.h"

namespace toroid {

/// Refuses what the actor may not do whatever the command selects.
Result<> checkMayUseSacctmgr(const ChangeAccounting& command, const Actor& actor, const ClusterConfig& config);

/// Judges a command by its effect. An operator may change all but admin levels, and a coordinator what lies below their
/// accounts.
Result<> checkMayChangeRecords(const AccountingChanged& change, const AccountRecords& after, const Actor& actor,
                               const ClusterConfig& config);

} // namespace toroid
