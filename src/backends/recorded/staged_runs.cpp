// SPDX-License-Identifier: GPL-3.0-only
#include "backends/recorded/staged_runs.h"

#include "backends/recorded/run_key.h"
#include "history/codec/codec.h"

#include <ranges>

namespace toroid {
namespace {

/// SQLite's message names the database, although it is the temporary files' disk that may be full.
template <class T>
Result<T> withTemporaryFileContext(Result<T> result)
{
    return withErrorContext("cannot sort the jobs in temporary files; TMPDIR chooses their folder", std::move(result));
}

/// Decides which runs to keep. It takes each job's rows together, from the newest to the oldest.
class RunMerger {
public:
    /// Returns whether the run is kept.
    bool add(RunKey key, bool isStored)
    {
        if (!m_kept.empty() && m_kept.back().key.job() != key.job())
            m_kept.clear();
        auto* newer = findSuperseding(key);
        if (newer == nullptr) {
            if (!isStored) {
                ++m_changes.added;
                m_changes.from = std::min(m_changes.from, key.submitted);
            }
            m_kept.push_back({std::move(key), !isStored});
            return true;
        }
        if (isStored) {
            m_changes.from = std::min(m_changes.from, key.submitted);
            if (std::exchange(newer->countsAsAdded, false)) {
                --m_changes.added;
                ++m_changes.updated;
            }
        }
        return false;
    }

    [[nodiscard]] const StagedRuns::Changes& changes() const { return m_changes; }

private:
    struct KeptRun {
        RunKey key;
        bool countsAsAdded = false;
    };

    KeptRun* findSuperseding(const RunKey& key)
    {
        for (auto& kept : std::views::reverse(m_kept)) {
            if (kept.key.supersedes(key))
                return &kept;
            // Only a repeat supersedes a finished run, so the search can end where the times differ.
            if (key.ended && (kept.key.submitted != key.submitted || (key.started && kept.key.started > key.started)))
                break;
        }
        return nullptr;
    }

    std::vector<KeptRun> m_kept;
    StagedRuns::Changes m_changes;
};

} // namespace

Result<StagedRuns> StagedRuns::create(Database& database)
{
    TRY(database.execute(R"(
        CREATE TEMP TABLE staged_runs (
            id INTEGER, task INTEGER, submitted INTEGER, started INTEGER, ended INTEGER, cluster TEXT,
            is_stored INTEGER, run BLOB))"));
    auto insert = TRY(database.prepare("INSERT INTO staged_runs VALUES (?, ?, ?, ?, ?, ?, ?, ?)"));
    return StagedRuns(database, std::move(insert));
}

Result<> StagedRuns::add(const JobRecord& run, Origin origin)
{
    ++m_count;
    const auto bytes = codec::encode(run);
    m_insert.with(run.id, run.details.arrayIndex, run.submitted, run.started, run.ended, run.details.cluster,
                  origin == Origin::Stored ? 1 : 0, Blob{bytes});
    return withTemporaryFileContext(m_insert.run());
}

Result<StagedRuns::Changes> StagedRuns::merge()
{
    auto rows = TRY(m_database->prepare(R"(
        SELECT id, task, submitted, started, ended, cluster, is_stored, rowid FROM staged_runs
        ORDER BY id, task, submitted DESC, coalesce(started, ended, 0) DESC, ended IS NULL, started DESC,
            is_stored DESC, rowid)"));
    RunMerger merger;
    std::vector<std::int64_t> droppedRows;
    while (TRY(withTemporaryFileContext(rows.step()))) {
        RunKey key{static_cast<JobId>(rows.integer(0)),
                   rows.isNull(1) ? std::nullopt : std::optional(static_cast<int>(rows.integer(1))),
                   rows.time(2),
                   rows.optionalTime(3),
                   rows.optionalTime(4),
                   std::string(rows.bytes(5))};
        if (!merger.add(std::move(key), rows.integer(6) != 0))
            droppedRows.push_back(rows.integer(7));
    }
    auto deletion = TRY(m_database->prepare("DELETE FROM staged_runs WHERE rowid = ?"));
    for (const auto row : droppedRows)
        TRY(deletion.with(row).run());
    m_count -= std::ssize(droppedRows);
    return merger.changes();
}

Result<> StagedRuns::forEach(const Progress& progress, const RunVisitor& visit)
{
    auto rows = TRY(m_database->prepare(R"(
        SELECT run FROM staged_runs
        ORDER BY submitted, id, task, coalesce(started, ended, 0), ended IS NOT NULL, started, cluster DESC)"));
    for (double visited = 0; TRY(withTemporaryFileContext(rows.step()));) {
        auto run = TRY(codec::decodeRun(rows.bytes(0)));
        TRY(visit(std::move(run)));
        TRY(progress.report(++visited / static_cast<double>(m_count)));
    }
    return {};
}

Result<std::optional<JobRecord>> StagedRuns::findShiftedDuplicate()
{
    // Time zones differ in steps of a quarter of an hour.
    auto row = TRY(m_database->prepare(R"(
        SELECT added.run FROM staged_runs added
            JOIN staged_runs stored ON stored.id = added.id AND stored.task IS added.task
        WHERE stored.is_stored AND NOT added.is_stored AND abs(stored.submitted - added.submitted) BETWEEN 1 AND ?
            AND (stored.submitted - added.submitted) % 900 = 0
        ORDER BY added.rowid LIMIT 1)"));
    if (!TRY(row.with(largestZoneShift).step()))
        return std::nullopt;
    return TRY(codec::decodeRun(row.bytes(0)));
}

Result<std::optional<Time>> StagedRuns::firstSubmitOfSharedId(Time time)
{
    constexpr std::string_view query = R"(
        SELECT min(submitted) FROM staged_runs WHERE submitted < ?1 AND coalesce(ended, ?1) >= ?1
        GROUP BY id, task HAVING count(*) > 1 ORDER BY 1 LIMIT 1)";
    const auto submitted = TRY(m_database->integer(query, time));
    return submitted ? std::optional(fromUnixSeconds(*submitted)) : std::nullopt;
}

} // namespace toroid
