// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/accounting.h"

namespace toroid {

struct MergedAccounting {
    Accounting accounting;
    /// The changes in the files that have no effect, because sacctmgr changed the same thing.
    Words warnings;
};

/// Combines what sacctmgr has changed with what a reconfiguration has read. Where both changed a value, sacctmgr's
/// holds.
MergedAccounting keepSacctmgrChanges(const Accounting& current, const Accounting& read);

} // namespace toroid
