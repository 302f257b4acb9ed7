// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "journal_audit.h"

namespace toroid::testing {

/// NodeWatts is what one node draws when idle, and when busy at each frequency in kHz, where 0 is full speed.
struct NodeWatts {
    std::int64_t idle = 0;
    std::map<std::int64_t, std::int64_t> busy;
};

using WattsOfNode = NodeWatts (*)(const std::string& node);

/// Checks that no job that starts or resumes takes the machine over its cap. The watts come from `wattsOf`, not from
/// the cluster's layout.
Audit auditPower(const std::vector<Event>& journal, WattsOfNode wattsOf);

} // namespace toroid::testing
