// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/codec/import_state.h"

namespace toroid {

/// Adds the entries of `newer` that `log` lacks, and takes its ends for those that both have. Returns the earliest time
/// whose events change, or `endOfTime`.
Time mergeMachineLogs(MachineLog& log, const MachineLog& newer);

/// Returns the log's events in order of time. Nodes that the machine lacks are left out.
std::vector<Event> eventsOf(const MachineLog& log, const ClusterConfig& config);

} // namespace toroid
