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
    /// For a run that was added before it had been measured.
    Result<> addMeasurement(const JobRecord& record);

private:
    Database* m_database;
    std::optional<Statement> m_insert;
};

/// Latest end first.
Result<std::vector<JobRecord>> readFinishedJobs(Database& database, const JobQuery& query);

/// Picks and orders finished runs. Text that is empty matches all.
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
    /// A job's id, or a part of its name, user, account, partition, QOS, comment or node list, in any case.
    std::string text;
    std::string user;
    std::string account;
    std::string partition;
    std::optional<JobState> state;
    Order order = Order::Ended;
    bool descending = false;

    bool operator==(const JobSearch&) const = default;
};

/// The `wanted` columns of the runs that are found, ready to step through. The search must outlive the statement.
Result<Statement> selectRuns(Database& database, std::string_view wanted, const JobSearch& search,
                             std::string_view ending = {});
Result<std::int64_t> countRuns(Database& database, const JobSearch& search);
Result<std::vector<JobRecord>> readRuns(Database& database, const JobSearch& search, std::int64_t first, int count);
/// Holds one run at a time.
Result<> forEachRun(Database& database, const JobSearch& search, const std::function<Result<>(JobRecord)>& visit);

} // namespace toroid
