// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/job_record.h"
#include "history/sqlite.h"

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

} // namespace toroid
