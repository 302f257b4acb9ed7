// SPDX-License-Identifier: GPL-3.0-only
#include "backends/recorded/stored_runs.h"

#include "backends/recorded/inferred_machine.h"
#include "history/codec/codec.h"
#include "history/file/checksums.h"
#include "history/file/import_tables.h"
#include "history/file/job_history.h"
#include "history/file/replay.h"

namespace toroid {
namespace {

/// Verifies each row, but doesn't first compare the whole table with its index. A lost row shows as a gap in the rows'
/// numbers instead.
constexpr CheckedTable numberedJobRuns{tables::jobRuns.name, tables::jobRuns.columns};

auto jobOfRun(const JobRecord& run)
{
    return std::pair(run.id, run.details.arrayIndex);
}

} // namespace

Result<StoredRuns> StoredRuns::open(Database& database)
{
    StoredRuns runs(database);
    auto stored = TRY(readImportState(database));
    if (stored && TRY(isImportStateCurrent(database, *stored))) {
        // The limit bounds the cost in a file where many runs share an id.
        runs.m_lookup =
            TRY(numberedJobRuns.select(database, {.selectList = "submit_time, start_time, end_time, details",
                                                  .range = "id = ? AND task IS ? AND submit_time >= ?",
                                                  .orderAndLimit = "ORDER BY submit_time LIMIT 16"}));
    }
    auto& state = runs.m_state;
    if (stored) {
        state = std::move(*stored);
    } else {
        Replay replay(database);
        const auto span = TRY(recordedSpan(database));
        TRY(replay.seek(span.until));
        state.unfinishedRuns = unfinishedRunsOf(replay.state());
    }
    if (!runs.canBeContinued())
        state.runCount = TRY(countRuns(database, {})) + std::ssize(state.unfinishedRuns);
    runs.m_lastUnreadRow = state.runCount - std::ssize(state.unfinishedRuns);
    std::ranges::stable_sort(state.unfinishedRuns, {}, jobOfRun);
    return runs;
}

Result<bool> StoredRuns::hasSuperseding(const RunKey& key)
{
    for (const auto& run : std::ranges::equal_range(m_state.unfinishedRuns, key.job(), {}, jobOfRun)) {
        if (RunKey::of(run).supersedes(key))
            return true;
    }
    if (!m_lookup)
        return false;
    bool isFound = false;
    for (auto& row = m_lookup->with(key.id, key.task, key.submitted); TRY(row.step());) {
        RunKey stored{key.id, key.task, row.time(0), row.optionalTime(1), row.time(2)};
        if (!key.cluster.empty())
            stored.cluster = TRY(codec::decodeRunDetails(row.bytes(3))).cluster;
        isFound = isFound || stored.supersedes(key);
    }
    return isFound;
}

Result<> StoredRuns::readBackTo(Time time, const RunVisitor& visit)
{
    const RunVisitor visitAsRead = [&](JobRecord&& run) {
        forgetDerivedSize(run);
        return visit(std::move(run));
    };
    if (!std::exchange(m_hasBegunReading, true)) {
        for (const auto& run : m_state.unfinishedRuns)
            TRY(visitAsRead(JobRecord(run)));
        if (!canBeContinued())
            return forEachRun(*m_database, {}, visitAsRead);
    }
    return canBeContinued() ? readFinishedBackTo(time, visitAsRead) : Result<>();
}

Result<> StoredRuns::readFinishedBackTo(Time time, const RunVisitor& visit)
{
    const auto selectList = fmt::format("{}, rowid", numberedJobRuns.columns);
    const auto rowIdColumn = static_cast<int>(std::ranges::count(selectList, ','));
    const auto context = m_database->name() + ": the job history is damaged";
    auto rows = TRY(numberedJobRuns.select(
        *m_database, {.selectList = selectList, .range = "rowid <= ?", .orderAndLimit = "ORDER BY rowid DESC"}));
    for (rows.with(m_lastUnreadRow); m_lastUnreadRow > 0; --m_lastUnreadRow) {
        if (!TRY(rows.step()) || rows.integer(rowIdColumn) != m_lastUnreadRow)
            return fail("{}: row {} is missing", context, m_lastUnreadRow);
        auto run = TRY(withErrorContext(context, decodeJobRecord(rows)));
        if (run.ended < time)
            break;
        TRY(visit(std::move(run)));
    }
    return {};
}

Result<bool> StoredRuns::lacksNodeNames()
{
    const auto& unfinished = m_state.unfinishedRuns;
    if (std::ranges::any_of(unfinished, [](const JobRecord& run) { return !run.nodeList.empty(); })
        || TRY(m_database->integer("SELECT 1 FROM job_runs WHERE node_list <> '' LIMIT 1")))
        return false;
    return std::ranges::any_of(unfinished, [](const JobRecord& run) { return run.started.has_value(); })
           || TRY(m_database->integer("SELECT 1 FROM job_runs WHERE start_time IS NOT NULL LIMIT 1"));
}

std::vector<JobRecord> unfinishedRunsOf(const ClusterState& state)
{
    std::vector<JobRecord> runs;
    for (const auto* job : state.jobs.all()) {
        if (!job->isFinished())
            runs.push_back(recordOf(*job, state));
    }
    return runs;
}

} // namespace toroid
