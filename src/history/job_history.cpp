// SPDX-License-Identifier: GPL-3.0-only
#include "history/job_history.h"

#include "history/codec.h"

#include <fmt/format.h>

#include <fmt/ranges.h>

namespace toroid {
namespace {

constexpr std::string_view columns =
    "id, name, user, account, partition, comment, state, exit_code, submit_time, "
    "start_time, end_time, time_limit, nodes, cpus, node_list, connections, backfilled, details";

Result<JobRecord> recordIn(const Statement& row)
{
    const auto state = TRY(parseJobState(row.bytes(6)));
    auto details = TRY(codec::decodeRunDetails(row.bytes(17)));
    return JobRecord{
        .id = static_cast<JobId>(row.integer(0)),
        .name = std::string(row.bytes(1)),
        .user = std::string(row.bytes(2)),
        .account = std::string(row.bytes(3)),
        .partition = std::string(row.bytes(4)),
        .comment = std::string(row.bytes(5)),
        .state = state,
        .exitCode = static_cast<int>(row.integer(7)),
        .submitted = row.time(8),
        .started = row.optionalTime(9),
        .ended = row.time(10),
        .timeLimit = row.isNull(11) ? unlimited : Seconds(row.integer(11)),
        .computeNodes = static_cast<int>(row.integer(12)),
        .cpus = row.integer(13),
        .nodeList = std::string(row.bytes(14)),
        .connections = std::string(row.bytes(15)),
        .backfilled = row.integer(16) != 0,
        .details = std::move(details),
    };
}

} // namespace

Result<> JobHistoryWriter::add(const JobRecord& record)
{
    if (!m_insert) {
        const auto sql =
            fmt::format("INSERT INTO job_runs ({}) VALUES (?,?,?,?,?,?,?,?,?,?,?,nullif(?, -1),?,?,?,?,?,?)", columns);
        m_insert = TRY(m_database->prepare(sql));
    }
    const auto limit = record.timeLimit < unlimited ? record.timeLimit.count() : -1;
    const auto details = codec::encode(record.details);
    return m_insert
        ->with(record.id, record.name, record.user, record.account, record.partition, record.comment,
               nameOf(record.state), record.exitCode, record.submitted, record.started, record.ended, limit,
               record.computeNodes, record.cpus, record.nodeList, record.connections, record.backfilled ? 1 : 0,
               Blob{details})
        .run();
}

Result<> JobHistoryWriter::addMeasurement(const JobRecord& record)
{
    auto before = record.details;
    before.measured = {};
    return m_database->run("UPDATE job_runs SET details = ? WHERE end_time = ? AND id = ? AND details = ?",
                           Blob{codec::encode(record.details)}, record.ended, record.id, Blob{codec::encode(before)});
}

Result<std::vector<JobRecord>> readFinishedJobs(Database& database, const JobQuery& query)
{
    const auto ids = fmt::format("[{}]", fmt::join(query.ids, ","));
    const auto sql = fmt::format("SELECT {} FROM job_runs WHERE end_time BETWEEN ?1 AND ?2 "
                                 "AND (?3 = '[]' OR id IN (SELECT value FROM json_each(?3))) "
                                 "ORDER BY end_time DESC, rowid DESC LIMIT ?4",
                                 columns);
    auto rows = TRY(database.prepare(sql));
    rows.with(query.ended.from, query.ended.until, ids, query.limit.value_or(-1));

    std::vector<JobRecord> records;
    const auto context = database.name() + ": the job history is damaged";
    while (TRY(rows.step()))
        records.push_back(TRY(within(context, recordIn(rows))));
    return records;
}

} // namespace toroid
