// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "history/file/sqlite.h"

#include <set>

namespace toroid {

/// Returns the span from the journal's first event to its last.
Result<TimeSpan> recordedSpan(Database& database);

/// Receives an event, and the state before the event is applied.
using EventCallback = std::function<void(const Event&, const ClusterState& before)>;

/// Calls `callback` for every event up to and including `until`, in order.
Result<> readJournal(Database& database, Time until, const EventCallback& callback);

/// Rebuilds the state at any time from the nearest checkpoint and the events after it, without running the scheduler.
class Replay {
public:
    /// Job objects that equal those in `sharedJobs` are reused and not copied.
    explicit Replay(Database& database, SharedTable<Job> sharedJobs = {})
        : m_database(database)
        , m_sharedJobs(sharedJobs)
        , m_state{.jobs = std::move(sharedJobs)}
    {
    }

    /// Moves to the state after all events up to and including `time`, which must not precede the history. A move
    /// forward continues from the current state if that is faster.
    Result<> seek(Time time);
    /// Moves to just before the first event.
    Result<> rewind();
    /// Applies the events from the current position up to and including `time`.
    Result<> playUntil(Time time, const EventCallback& callback = {});

    [[nodiscard]] const ClusterState& state() const { return m_state; }
    /// The number of the journal chunk that is being played.
    [[nodiscard]] std::int64_t chunk() const { return m_chunk; }

private:
    /// With `canKeepState`, nothing is restored if the current state is already past the nearest checkpoint.
    Result<> restoreNearestCheckpoint(Time time, bool canKeepState);
    Result<> restoreCheckpoint(std::optional<std::int64_t> checkpoint);
    /// Replaces the jobs that m_events has queued by their equals in m_sharedJobs. A long queue then exists only once.
    void shareUnchangedJobs();
    Result<bool> loadNextChunk();

    Database& m_database;
    SharedTable<Job> m_sharedJobs;
    ClusterState m_state;
    /// The journal is stored in numbered rows of events, called chunks. This is the one that m_events holds.
    std::int64_t m_chunk = 0;
    std::vector<Event> m_events;
    std::size_t m_nextEvent = 0;

    /// A counter in the file, which rises when the history is rewritten. What was read before is then out of date.
    std::optional<std::int64_t> m_fileGeneration;
    std::set<std::int64_t> m_unreadableCheckpoints;
    std::int64_t m_configId = 0;
    std::shared_ptr<const ClusterConfig> m_config;
};

} // namespace toroid
