// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "history/file/sqlite.h"

// Changes to a journal that begins with its configuration and has no other. The caller must hold a transaction, and
// call markJournalRewritten().
namespace toroid {

/// Where a Recorder continues a journal whose end was deleted.
struct JournalCut {
    /// The state after the last chunk that was kept. It has no configuration if none was.
    ClusterState state;
    /// The events before the cut that shared a chunk with later ones, and so must be recorded again.
    std::vector<Event> eventsToRepeat;
};

/// Deletes the events from `time` on, with their checkpoints, their load and the runs that they ended.
Result<JournalCut> deleteJournalFrom(Database& database, Time time);

/// Gives the whole history another configuration, which must have the same nodes and partitions.
Result<> replaceConfiguration(Database& database, const std::shared_ptr<const ClusterConfig>& config);

} // namespace toroid
