// SPDX-License-Identifier: GPL-3.0-only
#include "history/file/import_tables.h"

#include "history/codec/codec.h"
#include "history/file/toroid_file.h"

namespace toroid {
namespace {

Result<std::int64_t> readGeneration(Database& database)
{
    return TRY(database.integer("SELECT generation FROM cluster")).value_or(0);
}

bool isConsistent(const RunTotals& totals)
{
    return totals.mostCpusPerNode > 0 && totals.counting.cpusPerNode > 0
           && std::ranges::all_of(totals.partitions, [&](const PartitionTotals& partition) {
                  return partition.nodes.next(static_cast<int>(totals.nodes.size())) == Bitset::none;
              });
}

} // namespace

Result<> createImportTables(Database& database)
{
    // These need no checksum column, because Zstandard's checksum covers all that is read from them.
    return database.execute(R"(
        CREATE TABLE IF NOT EXISTS import_state (state BLOB NOT NULL);
        CREATE TABLE IF NOT EXISTS import_totals (time INTEGER PRIMARY KEY, totals BLOB NOT NULL);)");
}

Result<std::optional<ImportState>> readImportState(Database& database)
{
    if (!TRY(database.integer("SELECT 1 FROM sqlite_schema WHERE name = 'import_state'")))
        return std::nullopt;
    auto row = TRY(database.prepare("SELECT state FROM import_state"));
    const auto bytes = TRY(row.step()) ? row.bytes(0) : "";
    return TRY(withErrorContext(database.name() + ": the file is damaged: its table import_state",
                                codec::decodeImportState(bytes)));
}

Result<> writeImportState(Database& database, ImportState state)
{
    TRY(database.execute(R"(
        CREATE INDEX IF NOT EXISTS job_runs_by_id ON job_runs (id, task, submit_time);
        DELETE FROM import_state;)"));
    TRY(markJournalRewritten(database));
    state.generation = TRY(readGeneration(database));
    return database.run("INSERT INTO import_state VALUES (?)", Blob{codec::encode(state)});
}

Result<bool> isImportStateCurrent(Database& database, const ImportState& state)
{
    return state.generation == TRY(readGeneration(database));
}

Result<std::optional<RunTotals>> rewindRunTotals(Database& database, Time time)
{
    TRY(database.run("DELETE FROM import_totals WHERE time > ?", time));
    auto row = TRY(database.prepare("SELECT totals FROM import_totals ORDER BY time DESC LIMIT 1"));
    if (!TRY(row.step()))
        return std::nullopt;
    if (auto totals = codec::decodeRunTotals(row.bytes(0)); totals && totals->until <= time && isConsistent(*totals))
        return std::move(*totals);
    // Totals only save time, so damaged ones are counted again from the runs.
    TRY(database.execute("DELETE FROM import_totals"));
    return std::nullopt;
}

Result<> addRunTotals(Database& database, const RunTotals& totals)
{
    return database.run("REPLACE INTO import_totals VALUES (?, ?)", totals.until, Blob{codec::encode(totals)});
}

} // namespace toroid
