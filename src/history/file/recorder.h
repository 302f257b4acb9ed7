// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/codec/codec.h"
#include "history/file/event_log.h"
#include "history/file/job_history.h"
#include "history/file/load_history.h"

namespace toroid {

/// Writes the journal, and all that is kept beside it: checkpoints, the job history, the load history and the
/// chronicle. The caller holds a write transaction from the first record() until after flush().
class Recorder {
public:
    static constexpr int eventsPerChunk = 1024;

    /// Whether the job history is written from the events. An import has exact records of its own.
    enum class Jobs : std::uint8_t { Kept, LeftOut };

    /// `recordedUntil` is the time of the journal's last event, if it has any.
    explicit Recorder(Database& database, std::optional<Time> recordedUntil = std::nullopt, Jobs jobs = Jobs::Kept);

    /// Begins a history from a state that has a past elsewhere.
    Result<> beginWith(const ClusterState& state);
    /// The part of that which pruning needs: a chunk in which nothing happens, and its checkpoint.
    Result<> writeBeginning(std::int64_t chunk, const ClusterState& state);

    /// `state` already has the event applied. A failure to write is reported by the next flush().
    void record(const Event& event, const ClusterState& state);

    /// Writes out what is left, and the clock if it has moved since the last event.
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
    JobHistoryWriter m_jobs;
    bool m_keepsJobs;
    EventLogWriter m_chronicle;
    LoadHistoryWriter m_load;
    Result<> m_status;

    codec::ChunkWriter m_chunk;
    int m_eventCount = 0;
    Time m_firstTime;
    std::optional<Time> m_lastTime;

    std::int64_t m_nextCheckpointTry = 0;
    std::shared_ptr<const ClusterConfig> m_storedConfig;
    std::int64_t m_storedConfigId = 0;
};

} // namespace toroid
