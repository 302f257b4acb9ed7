// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/file/sqlite.h"

namespace toroid {

/// A table whose rows have a `checksum` column. SQLite itself doesn't notice a changed value.
struct CheckedTable {
    std::string_view name;
    /// The comma-separated columns that the checksum covers.
    std::string_view columns;
    /// A numeric SQL expression, and an index that covers it. Comparing the expression's sums over the table and over
    /// the index reveals lost rows.
    std::string_view indexedExpression;
    std::string_view index;

    /// Returns a REPLACE statement with one parameter for each column, and one more for the `key` column if it is
    /// given.
    [[nodiscard]] std::string replaceStatement(std::string_view key = {}) const;
    /// Returns a statement that recomputes the checksums of the rows that meet the condition.
    [[nodiscard]] std::string checksumUpdate(std::string_view condition) const;

    struct Query {
        std::string_view selectList;
        /// A condition that can use an index. Every row that meets it is verified, even if `filter` then excludes it.
        std::string_view range = "1";
        std::string_view filter = "1";
        /// The ORDER BY and LIMIT clauses.
        std::string_view orderAndLimit;
    };
    /// Prepares a SELECT whose step() fails when it reaches a damaged row.
    Result<Statement> select(Database& database, const Query& query) const;
};

/// The checked tables. Their column lists are part of the file format. `agenda` holds the future inputs, and
/// `incidents` the machine events.
namespace tables {
constexpr CheckedTable journal{"journal", "first_time, last_time, events"};
constexpr CheckedTable checkpoints{"checkpoints", "chunk, time, configuration, state"};
constexpr CheckedTable load{"load", "chunk, first_time, samples, resources", "first_time", "load_by_time"};
constexpr CheckedTable jobRuns{
    "job_runs",
    "id, name, user, account, partition, comment, state, exit_code, submit_time, "
    "start_time, end_time, time_limit, nodes, cpus, node_list, connections, backfilled, "
    "details, task, qos, elapsed, joules, gpus, gpu_types, memory_mb, cpu_ms, peak_memory_mb",
    "end_time", "job_runs_by_end"};
constexpr CheckedTable agenda{"agenda", "time, input, jobs", "time", "agenda_by_time"};
constexpr CheckedTable incidents{"incidents", "time, kind, subject, state, reason, is_fault", "time",
                                 "incidents_by_time"};
constexpr CheckedTable actions{"actions", "time, user, action", "time", "actions_by_time"};
constexpr CheckedTable bookmarks{"marks", "name, time", "length(name)", "sqlite_autoindex_marks_1"};
constexpr CheckedTable notes{"notes", "key, text", "length(key)", "sqlite_autoindex_notes_1"};
} // namespace tables

/// Defines the SQL functions that CheckedTable's statements call. Returns SQLite's status.
int addChecksumFunctions(sqlite3* connection);

} // namespace toroid
