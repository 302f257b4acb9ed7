// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/job_record.h"
#include "history/file/sqlite.h"

#include <functional>

namespace toroid {

/// Appends finished runs to the job history.
class JobHistoryWriter {
public:
    explicit JobHistoryWriter(Database& database)
        : m_database(&database)
    {
    }

    Result<> add(const JobRecord& record);
    /// Adds the resource usage to a run that was stored before it was measured.
    Result<> addMeasurement(const JobRecord& record);

private:
    Database* m_database;
    std::optional<Statement> m_insert;
};

/// Fills in the columns for GPUs, memory and CPU time, which format 2 lacks. It leaves the checksums to the caller.
Result<> fillUsageColumns(Database& database);

/// Reads a row that begins with the columns of tables::jobRuns.
Result<JobRecord> decodeJobRecord(const Statement& row);

/// Returns the matching runs, with the latest end first.
Result<std::vector<JobRecord>> readFinishedJobs(Database& database, const JobQuery& query);

/// The filter and sort order for finished runs. An empty string matches every run.
struct JobSearch {
    enum class Order : std::uint8_t {
        Id,
        Name,
        User,
        Account,
        Partition,
        State,
        Nodes,
        Cpus,
        Submitted,
        Wait,
        Elapsed,
        Limit,
        Ended
    };

    TimeSpan ended{Time(), endOfTime};
    /// A job id, or a part of a job's name, user, account, partition, QOS, comment or node list. Case is ignored.
    std::string text;
    std::string user;
    std::string account;
    std::string partition;
    std::optional<JobState> state;
    Order order = Order::Ended;
    bool descending = false;

    bool operator==(const JobSearch&) const = default;
};

/// Prepares a SELECT of these columns for the matching runs. The search must outlive the statement.
Result<Statement> selectRuns(Database& database, std::string_view selectList, const JobSearch& search,
                             std::string_view orderAndLimit = {});
Result<std::int64_t> countRuns(Database& database, const JobSearch& search);
Result<std::vector<JobRecord>> readRuns(Database& database, const JobSearch& search, std::int64_t first, int count);
/// Calls `visit` for each matching run, and keeps only one in memory at a time.
Result<> forEachRun(Database& database, const JobSearch& search, const std::function<Result<>(JobRecord)>& visit);

} // namespace toroid
