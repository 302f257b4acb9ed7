// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/recorded/staged_runs.h"
#include "history/codec/import_state.h"

namespace toroid {

struct ObservedHistory {
    std::shared_ptr<const ClusterConfig> config;
    bool hasUsersConfig = false;
    /// The journal is kept before `from`, and written from there to `until`.
    TimeSpan rewritten;
    /// Those of the part that is kept.
    NodeSizeDemands demands;
    MachineLog machineLog;
};

/// Writes the runs to the journal as events, and to the job history. `runs` must have all that hadn't ended before the
/// rewritten span. The caller must hold a transaction.
Result<ImportState> writeObservedHistory(Database& database, const ObservedHistory& history, StagedRuns& runs,
                                         const Progress& progress);

} // namespace toroid
