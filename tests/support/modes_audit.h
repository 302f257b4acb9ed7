// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "journal_audit.h"

namespace toroid::testing {

/// Checks that no busy node is rebooted or powered down, and that jobs run on booted nodes, in the modes that they name
/// and within those modes' HBM. Constraints with brackets aren't checked.
Audit auditModes(const std::vector<Event>& journal);

} // namespace toroid::testing
