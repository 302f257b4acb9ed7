// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/accounting_change.h"

namespace toroid {

/// Refuses a name that a list or a dump couldn't hold.
Result<> checkAccountingName(std::string_view name);

/// Refuses a TRES that the cluster doesn't track.
Result<> checkTresAreKnown(const AccountingEdit& edit, const Accounting& accounting);

/// Refuses settings that name a QOS which isn't in `records`.
Result<> checkQosAreKnown(const AccountingEdit& edit, const AccountRecords& records);

// An accounts file may have the faults below, so these two refuse only what `before` didn't have.
Result<> checkNoPreemptionLoop(const AccountRecords& before, const AccountRecords& after);
Result<> checkDefaultsAreUsable(const AccountRecords& before, const AccountRecords& after, bool checksQos);

} // namespace toroid
