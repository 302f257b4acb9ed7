// SPDX-License-Identifier: GPL-3.0-only
#include "history/file/job_history.h"

#include "history/codec/codec.h"
#include "history/file/checksums.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace toroid {
namespace {

constexpr std::string_view endTimeCondition = "end_time BETWEEN ?1 AND ?2";

std::string damageContext(const Database& database)
{
    return database.name() + ": the job history is damaged";
}

std::string orderByClause(const JobSearch& search)
{
    // These are in the order of JobSearch::Order.
    constexpr auto keys = std::to_array<std::string_view>(
        {"id", "name", "user", "account", "partition", "state", "nodes", "cpus", "submit_time",
         "coalesce(start_time, end_time) - submit_time", "elapsed", "time_limit", "end_time"});
    return fmt::format("ORDER BY {0} {1}, rowid {1}", keys.at(static_cast<std::size_t>(search.order)),
                       search.descending ? "DESC" : "ASC");
}

} // namespace

Result<JobRecord> decodeJobRecord(const Statement& row)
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

Result<Statement> selectRuns(Database& database, std::string_view selectList, const JobSearch& search,
                             std::string_view orderAndLimit)
{
    std::string condition = "1";
    const auto addConditionIf = [&](bool applies, std::string_view sqlCondition) {
        condition += applies ? fmt::format(" AND {}", sqlCondition) : "";
    };
    addConditionIf(!search.user.empty(), "user = ?3");
    addConditionIf(!search.account.empty(), "account = ?4");
    addConditionIf(!search.partition.empty(), "partition = ?5");
    addConditionIf(search.state.has_value(), "state = ?6");
    addConditionIf(
        !search.text.empty(),
        "(id = ?7 OR id || '_' || task = ?7 OR instr(lower(name || ' ' || user || ' ' || account || ' ' || partition "
        "|| ' ' || qos || ' ' || comment || ' ' || node_list), lower(?7)))");
    auto rows = TRY(tables::jobRuns.select(database, {selectList, endTimeCondition, condition, orderAndLimit}));
    rows.with(search.ended.from, search.ended.until, search.user, search.account, search.partition,
              nameOf(search.state.value_or(JobState::Pending)), search.text);
    return rows;
}

Result<std::int64_t> countRuns(Database& database, const JobSearch& search)
{
    auto row = TRY(selectRuns(database, "count(*)", search));
    TRY(row.step());
    return row.integer(0);
}

Result<std::vector<JobRecord>> readRuns(Database& database, const JobSearch& search, std::int64_t first, int count)
{
    // Sorting only the row ids is much faster than sorting whole rows.
    auto matchingRowIds = TRY(selectRuns(database, "rowid", search,
                                         fmt::format("{} LIMIT {} OFFSET {}", orderByClause(search), count, first)));
    auto row = TRY(tables::jobRuns.select(database, {tables::jobRuns.columns, "rowid = ?"}));
    std::vector<JobRecord> records;
    while (TRY(matchingRowIds.step()) && TRY(row.with(matchingRowIds.integer(0)).step()))
        records.push_back(TRY(withErrorContext(damageContext(database), decodeJobRecord(row))));
    return records;
}

Result<> forEachRun(Database& database, const JobSearch& search, const std::function<Result<>(JobRecord)>& visit)
{
    auto rows = TRY(selectRuns(database, tables::jobRuns.columns, search, orderByClause(search)));
    const auto context = damageContext(database);
    while (TRY(rows.step())) {
        auto record = TRY(withErrorContext(context, decodeJobRecord(rows)));
        TRY(visit(std::move(record)));
    }
    return {};
}

Result<> JobHistoryWriter::add(const JobRecord& record)
{
    if (!m_insert)
        m_insert = TRY(m_database->prepare(tables::jobRuns.replaceStatement()));
    const auto details = codec::encode(record.details);
    return m_insert
        ->with(record.id, record.name, record.user, record.account, record.partition, record.comment,
               nameOf(record.state), record.exitCode, record.submitted, record.started, record.ended, record.timeLimit,
               record.computeNodes, record.cpus, record.nodeList, record.connections, record.backfilled ? 1 : 0,
               Blob{details}, record.details.arrayIndex, record.details.qos, record.elapsed({}).count(),
               record.joules({}))
        .run();
}

Result<> JobHistoryWriter::addMeasurement(const JobRecord& record)
{
    auto detailsWithoutUsage = record.details;
    detailsWithoutUsage.measured = {};
    const auto storedDetails = codec::encode(detailsWithoutUsage);
    auto row = TRY(tables::jobRuns.select(*m_database, {"rowid", endTimeCondition, "id = ?3 AND details = ?4"}));
    if (!TRY(row.with(record.ended, record.ended, record.id, Blob{storedDetails}).step()))
        return {};
    TRY(m_database->run("UPDATE job_runs SET details = ? WHERE rowid = ?", Blob{codec::encode(record.details)},
                        row.integer(0)));
    return m_database->run(tables::jobRuns.checksumUpdate("rowid = ?"), row.integer(0));
}

Result<std::vector<JobRecord>> readFinishedJobs(Database& database, const JobQuery& query)
{
    const auto ids = fmt::format("[{}]", fmt::join(query.ids, ","));
    auto rows = TRY(tables::jobRuns.select(database, {tables::jobRuns.columns, endTimeCondition,
                                                      "?3 = '[]' OR id IN (SELECT value FROM json_each(?3))",
                                                      "ORDER BY end_time DESC, rowid DESC LIMIT ?4"}));
    rows.with(query.ended.from, query.ended.until, ids, query.limit.value_or(-1));

    std::vector<JobRecord> records;
    const auto context = damageContext(database);
    while (TRY(rows.step()))
        records.push_back(TRY(withErrorContext(context, decodeJobRecord(rows))));
    return records;
}

} // namespace toroid
