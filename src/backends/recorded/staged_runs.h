// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/file/sqlite.h"
#include "history/import/job_log.h"

namespace toroid {

/// The runs that an import works on: those that it has read, and those of the file that it must write again. They are
/// kept and sorted in a temporary table, which SQLite moves to disk when it outgrows the cache.
class StagedRuns {
public:
    enum class Origin : std::uint8_t { New, Stored };

    struct Changes {
        std::int64_t added = 0;
        /// The new runs that replace a less complete record in the file.
        std::int64_t updated = 0;
        /// The earliest submit time among the runs that were added or replaced.
        Time from = endOfTime;
    };

    static Result<StagedRuns> create(Database& database);

    Result<> add(const JobRecord& run, Origin origin);
    /// Drops each run that another supersedes. On a tie the stored run is kept, or else the one that was read first.
    Result<Changes> merge();
    /// Visits the runs in order of submit time.
    Result<> forEach(const Progress& progress, const RunVisitor& visit);

    /// Returns the first new run that is also stored, with its submit time shifted as if by another time zone.
    Result<std::optional<JobRecord>> findShiftedDuplicate();
    /// Returns the earliest submit time among the runs that wait or run at `time` and share their id with another such.
    Result<std::optional<Time>> firstSubmitOfSharedId(Time time);

    /// Time zones run from UTC-12 to UTC+14.
    static constexpr Seconds largestZoneShift = std::chrono::hours(26);

private:
    StagedRuns(Database& database, Statement insert)
        : m_database(&database)
        , m_insert(std::move(insert))
    {
    }

    Database* m_database;
    Statement m_insert;
    std::int64_t m_count = 0;
};

} // namespace toroid
