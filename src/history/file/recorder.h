// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/codec/codec.h"
#include "history/file/event_log.h"
#include "history/file/job_history.h"
#include "history/file/load_history.h"

namespace toroid {

/// Writes the journal and the tables derived from it: checkpoints, job history, load history and event log. The caller
/// must hold a write transaction from the first record() until after flush().
class Recorder {
public:
    static constexpr int eventsPerChunk = 1024;

    /// Says whether the job history is written from the events. Imports and extracts write it themselves, from their
    /// source's records.
    enum class Jobs : std::uint8_t { Kept, LeftOut };

    /// `recordedUntil` is the time of the journal's last event, if it has any.
    explicit Recorder(Database& database, std::optional<Time> recordedUntil = std::nullopt, Jobs jobs = Jobs::Kept);

    /// Starts a new history from an existing state, as a fork or an extract does.
    Result<> beginWith(const ClusterState& state);
    /// Writes an empty chunk and a checkpoint of the state. beginWith() and pruning both start a journal this way.
    Result<> writeInitialCheckpoint(std::int64_t chunk, const ClusterState& state);

    /// Records an event that has already been applied to `state`. The next flush() reports any write error.
    void record(const Event& event, const ClusterState& state);

    /// Writes the buffered events, and the current time if it has advanced since the last event.
    Result<> flush(const ClusterState& state);

    [[nodiscard]] bool isUpToDate(const ClusterState& state) const
    {
        return m_eventCount == 0 && m_lastTime == state.now;
    }

private:
    Result<> recordRun(const Event& event, const ClusterState& state);
    Result<> writeChunk(const ClusterState& state);
    Result<> writeCheckpoint(std::int64_t chunk, const ClusterState& state, std::string_view bytes);
    Result<> writeCheckpointIfDue(std::int64_t chunk, const ClusterState& state);
    Result<std::int64_t> storeConfig(const std::shared_ptr<const ClusterConfig>& config);

    Database& m_database;
    JobHistoryWriter m_jobHistory;
    bool m_writesJobHistory;
    EventLogWriter m_eventLog;
    LoadHistoryWriter m_loadHistory;
    Result<> m_status;

    codec::ChunkWriter m_chunk;
    int m_eventCount = 0;
    Time m_firstTime;
    std::optional<Time> m_lastTime;

    std::int64_t m_earliestCheckpointChunk = 0;
    std::shared_ptr<const ClusterConfig> m_storedConfig;
    std::int64_t m_storedConfigId = 0;
};

} // namespace toroid
