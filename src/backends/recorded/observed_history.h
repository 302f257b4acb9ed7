// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/progress.h"
#include "cluster/cluster_config.h"
#include "cluster/job_record.h"
#include "history/file/sqlite.h"

namespace toroid {

/// More was in use than the machine has.
struct Overfill {
    Time worstAt;
    std::int64_t used = 0;
    std::int64_t available = 0;
    bool countsCpus = false;
    /// All such time together.
    Seconds lasted{};

    [[nodiscard]] std::string text() const;
};

struct ObservedHistory {
    std::shared_ptr<const ClusterConfig> config;
    /// Whether the configuration knows the nodes' memory and GRES, so that jobs can ask for them in a fork.
    bool isConfigured = false;
    /// In order of submission.
    std::vector<JobRecord> runs;
    Time end;
};

/// Writes the runs to an empty journal as the events that they were. The caller holds a transaction.
Result<std::optional<Overfill>> writeObservedHistory(Database& database, ObservedHistory& history,
                                                     const Progress& progress);

} // namespace toroid
