// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "history/file/sqlite.h"

#include <set>

namespace toroid {

/// From the first event of the journal to the last.
Result<TimeSpan> recordedSpan(Database& database);

/// Hears an event, with the state that it is about to change.
using EventHearer = std::function<void(const Event&, const ClusterState& before)>;

/// Every event up to and including `until`, in order.
Result<> readJournal(Database& database, Time until, const EventHearer& hear);

/// Rebuilds the state at any moment from the nearest checkpoint and the events after it. The scheduler plays no part.
class Replay {
public:
    /// Jobs that are the same as in `known` share their memory with it.
    explicit Replay(Database& database, SharedTable<Job> known = {})
        : m_database(database)
        , m_known(known)
        , m_state{.jobs = std::move(known)}
    {
    }

    /// To the state after all that happened up to and including `time`, which must not lie before the history.
    /// A step forward goes on from the last one where that is shorter.
    Result<> seek(Time time);
    /// To before the first event.
    Result<> rewind();
    /// Goes on from where it is, through every event up to and including `time`.
    Result<> playUntil(Time time, const EventHearer& hear = {});

    [[nodiscard]] const ClusterState& state() const { return m_state; }

private:
    Result<> restoreNearest(Time time, bool canGoOn);
    Result<> restore(std::optional<std::int64_t> checkpoint);
    Result<bool> loadNextChunk();

    Database& m_database;
    SharedTable<Job> m_known;
    ClusterState m_state;
    std::int64_t m_chunk = 0;
    std::vector<Event> m_events;
    std::size_t m_nextEvent = 0;

    std::optional<std::int64_t> m_generation;
    std::set<std::int64_t> m_unreadableCheckpoints;
    std::int64_t m_configId = 0;
    std::shared_ptr<const ClusterConfig> m_config;
};

} // namespace toroid
