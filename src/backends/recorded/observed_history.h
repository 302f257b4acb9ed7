// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/progress.h"
#include "cluster/cluster_config.h"
#include "cluster/job_record.h"
#include "history/file/sqlite.h"

namespace toroid {

/// Describes when the imported jobs used more than the machine has.
struct Overfill {
    Time worstAt;
    /// The use at `worstAt` and the machine's size. Both count CPUs if `countsCpus` is set, and otherwise nodes.
    std::int64_t used = 0;
    std::int64_t available = 0;
    bool countsCpus = false;
    /// The total time for which the jobs used too much.
    Seconds lasted{};

    [[nodiscard]] std::string text() const;
};

struct ObservedHistory {
    std::shared_ptr<const ClusterConfig> config;
    /// Whether the user gave the configuration, so that jobs can ask for its memory and QOS in a fork.
    bool hasUsersConfig = false;
    /// The runs are sorted by submit time.
    std::vector<JobRecord> runs;
    Time end;
};

/// Writes the runs to an empty journal as events. The caller must hold a transaction.
Result<std::optional<Overfill>> writeObservedHistory(Database& database, ObservedHistory& history,
                                                     const Progress& progress);

} // namespace toroid
