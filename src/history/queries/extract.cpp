// SPDX-License-Identifier: GPL-3.0-only
#include "history/queries/extract.h"

#include "history/codec/codec.h"
#include "history/file/checksums.h"
#include "history/file/draft_file.h"
#include "history/file/export_values.h"
#include "history/file/notes.h"
#include "history/file/recorder.h"
#include "history/file/replay.h"
#include "history/file/toroid_file.h"
#include "history/queries/anonymiser.h"

#include <ranges>

namespace toroid {
namespace {

Result<> copyJournal(Database& source, Database& target, TimeSpan span, Anonymiser* anonymiser)
{
    Replay replay(source);
    TRY(replay.seek(span.from));
    auto state = withoutExportValues(replay.state());
    if (anonymiser != nullptr)
        anonymiser->scrub(state);
    Recorder recorder(target, std::nullopt, Recorder::Jobs::LeftOut);
    TRY(recorder.beginWith(state));
    TRY(replay.playUntil(span.until, [&](Event event, const ClusterState& /*before*/) {
        dropExportValues(event.fact);
        if (anonymiser != nullptr)
            anonymiser->scrub(event);
        apply(state, event);
        recorder.record(event, state);
    }));
    apply(state, {span.until, ClockAdvanced()});
    return recorder.flush(state);
}

/// Copies what is kept outside the journal and the job history: bookmarks, sent commands, the backend's kind and a
/// note.
Result<> copyAnnotations(Database& source, Database& target, TimeSpan span, Anonymiser* anonymiser)
{
    for (const auto& [name, time] : TRY(readBookmarks(source))) {
        if (span.from <= time && time <= span.until)
            TRY(setBookmark(target, {anonymiser != nullptr ? anonymiser->aliasOf("bookmark", name) : name, time}));
    }
    const auto kind = TRY(readBackendKind(source));
    // Commands sent to a real Slurm are in the audit log but not in the journal. They are stored as typed, so an
    // anonymised extract leaves them out.
    if (kind == BackendKind::Slurm && anonymiser == nullptr) {
        const auto sentCommands = TRY(readAuditEntries(source, {span}));
        for (const auto& [time, user, text] : std::views::reverse(sentCommands))
            TRY(EventLogWriter(target).add(AuditEntry{time, user, withoutExportValues(text)}));
    }
    // A copy of a Local cluster must never run its jobs.
    TRY(setBackend(target, kind == BackendKind::Local ? BackendKind::CopyOfLocal : kind));
    const auto inferredMachineNote = TRY(readNote(source, Note::InferredMachine));
    return writeNote(target, Note::InferredMachine, inferredMachineNote);
}

/// Replaces the journal up to `time` with a checkpoint.
Result<> cutJournal(Database& database, Time time)
{
    Replay replay(database);
    TRY(replay.seek(time));
    // The first chunk that is kept may begin before `time`, so it is rewritten without those events.
    const auto splitChunk =
        TRY(database.integer("SELECT chunk FROM journal WHERE last_time > ? ORDER BY last_time, chunk LIMIT 1", time));
    const auto firstKeptChunk =
        splitChunk.value_or(TRY(database.integer("SELECT max(chunk) + 1 FROM journal")).value_or(1));
    codec::ChunkWriter laterEvents;
    auto firstTime = endOfTime;
    if (auto row = TRY(database.prepare("SELECT events FROM journal WHERE chunk = ?"));
        TRY(row.with(firstKeptChunk).step())) {
        for (const auto& event : TRY(codec::decodeEvents(row.bytes(0)))) {
            if (event.time > time) {
                laterEvents.append(event);
                firstTime = std::min(firstTime, event.time);
            }
        }
    }
    TRY(database.run("UPDATE journal SET first_time = ?, events = ? WHERE chunk = ?", firstTime,
                     Blob{laterEvents.take()}, firstKeptChunk));
    TRY(database.run(tables::journal.checksumUpdate("chunk = ?"), firstKeptChunk));
    TRY(database.run("DELETE FROM journal WHERE chunk < ?", firstKeptChunk));
    TRY(database.run("DELETE FROM checkpoints WHERE chunk < ?", firstKeptChunk));
    return Recorder(database).writeInitialCheckpoint(firstKeptChunk - 1, replay.state());
}

} // namespace

Result<> writeExtract(Database& source, const Extract& extract, const std::string& path)
{
    if (extract.span.until < extract.span.from)
        return fail("the span ends before it begins");
    if (!extract.replacesFile)
        TRY(requireNewFile(path));
    const auto draft = TRY(DraftFile::create(path));
    auto& target = draft->database();
    Anonymiser extractAnonymiser;
    auto* anonymiser = extract.anonymises ? &extractAnonymiser : nullptr;
    const auto copyHistory = [&]() -> Result<> {
        TRY(copyJournal(source, target, extract.span, anonymiser));
        JobHistoryWriter jobs(target);
        TRY(forEachRun(source, {.ended = extract.span}, [&](JobRecord run) {
            if (anonymiser != nullptr)
                anonymiser->scrub(run);
            return jobs.add(run);
        }));
        return copyAnnotations(source, target, extract.span, anonymiser);
    };
    TRY(source.inspect([&] { return target.transact(copyHistory); }));
    return draft->publish(extract.replacesFile ? DraftFile::Existing::Replace : DraftFile::Existing::Keep);
}

Result<> prune(Database& database, Time time)
{
    TRY(database.transact([&]() -> Result<> {
        TRY(cutJournal(database, time));
        // `incidents`, `actions`, `marks` and `agenda` hold machine events, the audit log, bookmarks and future inputs.
        for (const char* sql : {
                 "DELETE FROM load WHERE first_time < (SELECT max(first_time) FROM load WHERE first_time <= ?)",
                 "DELETE FROM job_runs WHERE end_time < ?",
                 "DELETE FROM incidents WHERE time < ?",
                 "DELETE FROM actions WHERE time < ?",
                 "DELETE FROM marks WHERE time < ?",
                 "DELETE FROM agenda WHERE time <= ?",
             })
            TRY(database.run(sql, time));
        return markJournalRewritten(database);
    }));
    // VACUUM needs disk space for a second copy. If it fails, the free pages stay in the file and are reused.
    std::ignore = database.execute("VACUUM");
    return {};
}

} // namespace toroid
