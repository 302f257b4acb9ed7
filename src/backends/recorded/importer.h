// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/recorded/observed_history.h"
#include "history/import/job_log.h"

namespace toroid {

struct ImportSetup {
    Words files;
    ReadingHints hints;
    /// Without one, the machine is that of earlier imports, or is inferred.
    std::shared_ptr<const ClusterConfig> config;
    /// A new file, or one with earlier imports. If empty, nothing is kept.
    std::string path;
    Progress progress;
};

struct ImportSummary {
    std::int64_t rows = 0;
    std::map<std::string, int> skippedByReason;
    /// These three count runs: a row may stand for several tasks, and a requeued job has several runs.
    std::int64_t added = 0;
    /// Known before as waiting or running.
    std::int64_t updated = 0;
    std::int64_t total = 0;
    TimeSpan span;
    std::shared_ptr<const ClusterConfig> machine;
    bool isInferred = false;
    std::string zone;
    std::optional<Overfill> overfill;
    Words warnings;

    [[nodiscard]] int skipped() const;
};

/// Stores recorded jobs as they happened, all or nothing. A run that the file has already is not added again.
Result<ImportSummary> importJobs(const ImportSetup& setup);

/// Every run of a history up to the state's time, those that are under way included.
Result<std::vector<JobRecord>> readAllRuns(Database& database, const ClusterState& state);

} // namespace toroid
