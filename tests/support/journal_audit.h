// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

/// Judges a journal. It reads the cluster's plain data, does its own sums, and shares no code with the scheduler.
namespace toroid::testing {

struct Audit {
    /// A line for each; empty if all is well.
    std::string faults;
    /// How often each kind of thing was there to be judged, so that a test can tell that it has tested something.
    std::map<std::string, int> seen;
};

/// No resource is over-allocated, and each job gets what it asked for, when and where it may.
Audit auditStarts(const std::vector<Event>& journal);

/// A backfilled job leaves room for the first waiting job's plan, and that job then starts no later than planned.
Audit auditBackfill(const std::vector<Event>& journal);

} // namespace toroid::testing
