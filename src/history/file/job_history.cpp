// SPDX-License-Identifier: GPL-3.0-only
#include "history/file/job_history.h"

#include "cluster/run_usage.h"
#include "cluster/tracked_resources.h"
#include "history/codec/codec.h"
#include "history/file/checksums.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <ranges>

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

/// Where the row id is, when it is selected after all other columns.
constexpr int rowIdColumn = std::ranges::count(tables::jobRuns.columns, ',') + 1;
constexpr std::string_view usageColumnsUpdate =
    "UPDATE job_runs SET gpus = ?, gpu_types = ?, memory_mb = ?, cpu_ms = ?, peak_memory_mb = ? WHERE rowid = ?";

/// The columns that repeat a part of `details`, so that SQL and reports needn't decode that.
struct UsageColumns {
    explicit UsageColumns(const JobRecord& run)
        : gpus(gpuCountIn(gpusOf(run)))
        , gpuTypes(gpus > 0 ? formatGpuTypes(gpusOf(run)) : "")
        , memoryMb(run.details.tres[tres::memory])
        , cpuMilliseconds(cpuMillisecondsOf(run))
        , peakMemoryMb(peakMemoryMbOf(run))
    {
    }

    Result<> store(Statement& update, std::int64_t rowId) const
    {
        return update.with(gpus, gpuTypes, memoryMb, cpuMilliseconds, peakMemoryMb, rowId).run();
    }

    std::int64_t gpus;
    std::string gpuTypes;
    std::int64_t memoryMb;
    std::optional<std::int64_t> cpuMilliseconds;
    std::optional<std::int64_t> peakMemoryMb;
};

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
    const UsageColumns usage(record);
    return m_insert
        ->with(record.id, record.name, record.user, record.account, record.partition, record.comment,
               nameOf(record.state), record.exitCode, record.submitted, record.started, record.ended, record.timeLimit,
               record.computeNodes, record.cpus, record.nodeList, record.connections, record.backfilled ? 1 : 0,
               Blob{details}, record.details.arrayIndex, record.details.qos, record.elapsed({}).count(),
               record.joules({}), usage.gpus, usage.gpuTypes, usage.memoryMb, usage.cpuMilliseconds, usage.peakMemoryMb)
        .run();
}

Result<> JobHistoryWriter::addMeasurement(const JobRecord& record)
{
    const auto columns = fmt::format("{}, rowid", tables::jobRuns.columns);
    auto row = TRY(
        tables::jobRuns.select(*m_database, {columns, endTimeCondition, "id = ?3 AND task IS ?4 AND start_time IS ?5",
                                             "ORDER BY rowid DESC"}));
    if (!TRY(row.with(record.ended, record.ended, record.id, record.details.arrayIndex, record.started).step()))
        return {};
    const auto rowId = row.integer(rowIdColumn);
    auto stored = TRY(withErrorContext(damageContext(*m_database), decodeJobRecord(row)));
    stored.details.measured = record.details.measured;
    TRY(m_database->run("UPDATE job_runs SET details = ? WHERE rowid = ?", Blob{codec::encode(stored.details)}, rowId));
    auto update = TRY(m_database->prepare(usageColumnsUpdate));
    TRY(UsageColumns(stored).store(update, rowId));
    return m_database->run(tables::jobRuns.checksumUpdate("rowid = ?"), rowId);
}

Result<> fillUsageColumns(Database& database)
{
    auto rows = TRY(database.prepare(fmt::format("SELECT {}, rowid FROM job_runs", tables::jobRuns.columns)));
    auto update = TRY(database.prepare(usageColumnsUpdate));
    while (TRY(rows.step())) {
        // A damaged row is reported when it is read, and mustn't keep the rest of the file from opening.
        if (const auto record = decodeJobRecord(rows))
            TRY(UsageColumns(*record).store(update, rows.integer(rowIdColumn)));
    }
    return {};
}

Result<std::vector<JobRecord>> readFinishedJobs(Database& database, const JobQuery& query)
{
    const auto ids = fmt::format("[{}]", fmt::join(query.ids, ","));
    auto rows = TRY(tables::jobRuns.select(
        database,
        {tables::jobRuns.columns, endTimeCondition,
         "(?3 = '[]' OR id IN (SELECT value FROM json_each(?3))) AND (?5 = '' OR instr(?5, ',' || state || ','))",
         "ORDER BY end_time DESC, rowid DESC LIMIT ?4"}));
    const auto states =
        query.onlyFailures
            ? fmt::format(
                  ",{},",
                  fmt::join(failureStates | std::views::transform([](JobState state) { return nameOf(state); }), ","))
            : "";
    rows.with(query.ended.from, query.ended.until, ids, query.limit.value_or(-1), states);

    std::vector<JobRecord> records;
    const auto context = damageContext(database);
    while (TRY(rows.step()))
        records.push_back(TRY(withErrorContext(context, decodeJobRecord(rows))));
    return records;
}

} // namespace toroid
