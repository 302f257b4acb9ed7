// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "history/sqlite.h"

namespace toroid {

/// From the first event of the journal to the last.
Result<TimeSpan> recordedSpan(Database& database);

/// Every event up to and including `until`, in order.
Result<> readEvents(Database& database, Time until, const std::function<void(const Event&)>& hear);

/// Rebuilds the state at any moment from the nearest checkpoint and the events after it. The scheduler plays no part.
class Replay {
public:
    explicit Replay(Database& database)
        : m_database(database)
    {
    }

    /// To the state after all that happened up to and including `time`, which must not lie before the history.
    /// A step forward goes on from the last one where that is shorter.
    Result<> seek(Time time);

    [[nodiscard]] const ClusterState& state() const { return m_state; }

private:
    Result<> restore(std::int64_t checkpoint);
    Result<> applyUntil(Time time);
    Result<bool> loadNextChunk();

    Database& m_database;
    ClusterState m_state;
    std::int64_t m_chunk = 0;
    std::vector<Event> m_events;
    std::size_t m_nextEvent = 0;

    std::int64_t m_configId = 0;
    std::shared_ptr<const ClusterConfig> m_config;
};

} // namespace toroid
