// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/recorded/overfill.h"
#include "history/import/job_log.h"

namespace toroid {

struct ImportSetup {
    Words files;
    ReadingHints hints;
    /// If null, the machine of earlier imports is kept, or one is inferred from the jobs.
    std::shared_ptr<const ClusterConfig> config;
    /// A new file, or one with earlier imports. If empty, nothing is saved.
    std::string path;
    Progress progress;
    /// Passes more texts to `read`, one at a time, and returns the time up to which they are complete. May be empty.
    using TextReader = std::function<Result<>(const JobListText&)>;
    std::function<Result<Time>(const TextReader& read, const Progress&)> fetch;
};

struct ImportSummary {
    std::int64_t rows = 0;
    std::map<std::string, int> skippedByReason;
    /// `added`, `updated` and `total` count runs: a row may stand for several tasks, and a requeued job has several
    /// runs.
    std::int64_t added = 0;
    /// The runs that replaced a less complete record in the file, such as one that was pending or running.
    std::int64_t updated = 0;
    std::int64_t total = 0;
    /// How many the file has of each.
    std::int64_t nodeEvents = 0;
    std::int64_t reservations = 0;
    TimeSpan span;
    std::shared_ptr<const ClusterConfig> machine;
    /// Whether `machine` was inferred from the jobs, because no configuration was given.
    bool isInferred = false;
    /// The time zone in which the files' times were read.
    std::string zone;
    std::optional<Overfill> overfill;
    Words warnings;

    [[nodiscard]] int skipped() const;
};

/// Imports the jobs in one transaction. A run that the file already has is not added again, and the journal is
/// written again only from the earliest run that changes.
Result<ImportSummary> importJobs(const ImportSetup& setup);

/// Like importJobs(), for a database that is open already.
Result<ImportSummary> importInto(Database& database, const ImportSetup& setup);

/// Returns every run of a history up to the state's time, including unfinished ones.
Result<std::vector<JobRecord>> readAllRuns(Database& database, const ClusterState& state);

} // namespace toroid
