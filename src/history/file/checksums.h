// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/file/sqlite.h"

namespace toroid {

/// A table whose rows have a `checksum` column. SQLite itself doesn't notice a changed value.
struct CheckedTable {
    std::string_view name;
    /// Those that the checksum covers, with commas between them.
    std::string_view columns;
    /// A number that an index has for each row, and that index. Their totals show rows that one of the two has lost.
    std::string_view indexed;
    std::string_view index;

    /// Takes a parameter for each column, and with a `key` one more for that. It replaces a row with the same key.
    [[nodiscard]] std::string insertion(std::string_view key = {}) const;
    /// Sets the checksum of the rows that meet the condition.
    [[nodiscard]] std::string checksumUpdate(std::string_view condition) const;

    struct Query {
        std::string_view wanted;
        /// A condition that an index answers. Each row within it is checked, even if `filter` then leaves it out.
        std::string_view range = "1";
        std::string_view filter = "1";
        /// ORDER BY and LIMIT.
        std::string_view ending;
    };
    /// A step fails at a damaged row.
    Result<Statement> select(Database& database, const Query& query) const;
};

/// What a checksum covers is part of the file format.
namespace tables {
constexpr CheckedTable journal{"journal", "first_time, last_time, events"};
constexpr CheckedTable checkpoints{"checkpoints", "chunk, time, configuration, state"};
constexpr CheckedTable load{"load", "chunk, first_time, samples", "first_time", "load_by_time"};
constexpr CheckedTable jobRuns{"job_runs",
                               "id, name, user, account, partition, comment, state, exit_code, submit_time, "
                               "start_time, end_time, time_limit, nodes, cpus, node_list, connections, backfilled, "
                               "details, task, qos, elapsed, joules",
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
