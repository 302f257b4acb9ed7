// SPDX-License-Identifier: GPL-3.0-only
#include "history/file/recorder.h"

#include "history/codec/compression.h"
#include "history/file/checksums.h"
#include "history/file/export_values.h"

namespace toroid {
namespace {

// A checkpoint is due when the journal has grown by several times the size of the last checkpoint. This keeps
// checkpoints a small part of the file, and bounds the replay after a jump. Each chunk counts with some extra bytes for
// its row.
constexpr std::int64_t minBytesBetweenCheckpoints = 32'768;
constexpr std::int64_t journalToCheckpointRatio = 4;
constexpr std::int64_t bytesChargedPerChunk = 128;

/// A chunk with large scripts ends early, so that it stays far below SQLite's row size limit.
constexpr std::size_t maxBytesPerChunk = std::size_t{32} << 20U;
/// SQLite allows at most 10^9 bytes in a row.
constexpr std::size_t maxCheckpointSize = 900'000'000;
constexpr std::int64_t chunksBeforeCheckpointRetry = 1000;

} // namespace

Recorder::Recorder(Database& database, std::optional<Time> recordedUntil, Jobs jobs)
    : m_database(database)
    , m_jobHistory(database)
    , m_writesJobHistory(jobs == Jobs::Kept)
    , m_eventLog(database)
    , m_lastTime(recordedUntil)
{
}

Result<> Recorder::beginWith(const ClusterState& state)
{
    TRY(writeInitialCheckpoint(1, withoutExportValues(state)));
    m_lastTime = state.now;
    m_loadHistory.record(state.now, state.index.load);
    return m_loadHistory.flush(m_database, 1);
}

Result<> Recorder::writeInitialCheckpoint(std::int64_t chunk, const ClusterState& state)
{
    codec::ChunkWriter events;
    events.append({state.now, ClockAdvanced()});
    TRY(m_database.run(tables::journal.replaceStatement("chunk"), state.now, state.now, Blob{events.take()}, chunk));
    return writeCheckpoint(chunk, state, codec::encode(state));
}

void Recorder::record(const Event& event, const ClusterState& state)
{
    if (!m_status)
        return;
    if (m_eventCount++ == 0)
        m_firstTime = event.time;
    m_lastTime = event.time;
    m_chunk.append(event);
    if (m_chunk.uncompressedSize() > codec::maxFieldSize) {
        m_status =
            fail("{}: this change is larger than the limit of {} MiB", m_database.name(), codec::maxFieldSize >> 20U);
        return;
    }
    m_loadHistory.record(event.time, state.index.load);

    m_status = m_eventLog.record(event, state);
    if (m_status && m_writesJobHistory)
        m_status = recordRun(event, state);
    if (m_status && (m_eventCount >= eventsPerChunk || m_chunk.uncompressedSize() >= maxBytesPerChunk))
        m_status = writeChunk(state);
}

Result<> Recorder::recordRun(const Event& event, const ClusterState& state)
{
    if (const auto* ended = std::get_if<JobEnded>(&event.fact)) {
        if (const auto* job = state.jobs.find(ended->id))
            return m_jobHistory.add(recordOf(*job, state));
    }
    if (const auto* measured = std::get_if<RunMeasured>(&event.fact)) {
        if (const auto* job = state.jobs.find(measured->id); job != nullptr && job->isFinished())
            return m_jobHistory.addMeasurement(recordOf(*job, state));
    }
    return {};
}

Result<> Recorder::flush(const ClusterState& state)
{
    if (m_lastTime != state.now)
        record({state.now, ClockAdvanced()}, state);
    if (m_status && m_eventCount > 0)
        m_status = writeChunk(state);
    return m_status;
}

Result<> Recorder::writeChunk(const ClusterState& state)
{
    const auto compressed = m_chunk.take();
    m_eventCount = 0;
    TRY(m_database.run(tables::journal.replaceStatement(), m_firstTime, m_lastTime, Blob{compressed}));
    const auto chunk = m_database.lastRowId();
    TRY(m_loadHistory.flush(m_database, chunk));
    return writeCheckpointIfDue(chunk, state);
}

Result<> Recorder::writeCheckpointIfDue(std::int64_t chunk, const ClusterState& state)
{
    constexpr std::string_view checkpointDueQuery = R"(
        SELECT 1 WHERE (SELECT sum(length(events) + ?1) FROM journal
                        WHERE chunk > coalesce((SELECT max(chunk) FROM checkpoints), 0))
            > max(?2, ?3 * coalesce((SELECT length(state) FROM checkpoints ORDER BY chunk DESC LIMIT 1), 0)))";
    if (chunk < m_earliestCheckpointChunk
        || !TRY(m_database.integer(checkpointDueQuery, bytesChargedPerChunk, minBytesBetweenCheckpoints,
                                   journalToCheckpointRatio)))
        return {};
    const auto bytes = codec::encode(state);
    if (bytes.size() <= maxCheckpointSize)
        return writeCheckpoint(chunk, state, bytes);
    // The state is too large for a row. Replay also works without this checkpoint, so skip it and try again much later.
    m_earliestCheckpointChunk = chunk + chunksBeforeCheckpointRetry;
    return {};
}

Result<> Recorder::writeCheckpoint(std::int64_t chunk, const ClusterState& state, std::string_view bytes)
{
    const auto configId = TRY(storeConfig(state.config));
    return m_database.run(tables::checkpoints.replaceStatement(), chunk, state.now, configId, Blob{bytes});
}

Result<std::int64_t> Recorder::storeConfig(const std::shared_ptr<const ClusterConfig>& config)
{
    if (config != m_storedConfig) {
        const auto bytes = codec::encode(*config);
        const auto existingId =
            TRY(m_database.integer("SELECT id FROM configurations WHERE configuration = ?", Blob{bytes}));
        if (!existingId)
            TRY(m_database.run("INSERT INTO configurations VALUES (NULL, ?)", Blob{bytes}));
        m_storedConfigId = existingId.value_or(m_database.lastRowId());
        m_storedConfig = config;
    }
    return m_storedConfigId;
}

} // namespace toroid
