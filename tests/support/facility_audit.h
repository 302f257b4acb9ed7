// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "journal_audit.h"

namespace toroid::testing {

/// What one node draws beyond `idle` at each frequency in kHz, where 0 is full speed.
struct NodeWatts {
    std::int64_t idle = 0;
    std::map<std::int64_t, std::int64_t> busy;
};

/// No busy node is rebooted, jobs run in the modes that they name and within the HBM of those, and no start takes
/// the machine over its cap. It has its own figures for watts, and reads constraints that are plain lists.
Audit auditFacility(const std::vector<Event>& journal,
                    const std::function<NodeWatts(const std::string& node)>& wattsOf);

} // namespace toroid::testing
