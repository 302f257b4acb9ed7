// SPDX-License-Identifier: GPL-3.0-only
#include "history/file/journal_edits.h"

#include "history/codec/codec.h"
#include "history/file/checksums.h"
#include "history/file/replay.h"

namespace toroid {
namespace {

Result<std::vector<Event>> readChunk(Database& database, std::int64_t chunk)
{
    auto row = TRY(tables::journal.select(database, {"events", "chunk = ?"}));
    const auto bytes = TRY(row.with(chunk).step()) ? row.bytes(0) : "";
    return withErrorContext(fmt::format("{}: the file is damaged: journal chunk {}", database.name(), chunk),
                            codec::decodeEvents(bytes));
}

} // namespace

Result<JournalCut> deleteJournalFrom(Database& database, Time time)
{
    JournalCut cut;
    if (!TRY(database.integer("SELECT 1 FROM journal WHERE first_time < ? LIMIT 1", time))) {
        for (const char* table : {"journal", "checkpoints", "configurations", "load", "job_runs"})
            TRY(database.execute(fmt::format("DELETE FROM {}", table)));
        return cut;
    }
    if (const auto chunk = TRY(database.integer(
            "SELECT chunk FROM journal WHERE last_time >= ? ORDER BY last_time, chunk LIMIT 1", time))) {
        cut.eventsToRepeat = TRY(readChunk(database, *chunk));
        std::erase_if(cut.eventsToRepeat, [&](const Event& event) { return event.time >= time; });
        for (const char* table : {"journal", "checkpoints", "load"})
            TRY(database.run(fmt::format("DELETE FROM {} WHERE chunk >= ?", table), *chunk));
    }
    TRY(database.run("DELETE FROM job_runs WHERE end_time >= ?", time));
    if (TRY(database.integer("SELECT min(chunk) FROM journal"))) {
        Replay replay(database);
        const auto span = TRY(recordedSpan(database));
        TRY(replay.seek(span.until));
        cut.state = replay.state();
    }
    return cut;
}

Result<> replaceConfiguration(Database& database, const std::shared_ptr<const ClusterConfig>& config)
{
    codec::ChunkWriter firstChunk;
    for (auto& event : TRY(readChunk(database, 1))) {
        if (auto* configured = std::get_if<Configured>(&event.fact))
            configured->config = config;
        firstChunk.append(event);
    }
    TRY(database.run("UPDATE journal SET events = ? WHERE chunk = 1", Blob{firstChunk.take()}));
    TRY(database.execute(tables::journal.checksumUpdate("chunk = 1")));
    return database.run("UPDATE configurations SET configuration = ?", Blob{codec::encode(*config)});
}

} // namespace toroid
