// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/backend.h"
#include "history/file/replay.h"
#include "slurmtext/time_text.h"

namespace toroid {

/// Shows a past moment of a history that another backend owns. It refuses every change.
class ReplayBackend final : public Backend {
public:
    /// Job objects that equal those in `sharedJobs` are reused and not copied.
    explicit ReplayBackend(Database& history, SharedTable<Job> sharedJobs = {})
        : m_history(history)
        , m_replay(history, std::move(sharedJobs))
    {
    }

    /// Call this once before any other function.
    Result<> seek(Time time) { return m_replay.seek(time); }

    [[nodiscard]] const ClusterState& state() const override { return m_replay.state(); }
    [[nodiscard]] Database& history() override { return m_history; }
    [[nodiscard]] bool isReplay() const override { return true; }

    Result<Reply> execute(const Actor& /*actor*/, Command /*command*/) override { return refusal(); }
    Result<> advance(Seconds /*duration*/) override { return refusal(); }
    Result<Statistics> statistics() override
    {
        return fail("the scheduler's timings aren't part of the history; ask at the present");
    }
    Result<> resetStatistics() override { return refusal(); }
    Result<> refresh() override { return {}; }
    Result<> commit() override { return {}; }

private:
    [[nodiscard]] tl::unexpected<Error> refusal() const
    {
        return fail("the past is read-only: this is a replay of {}; go to the present to make changes",
                    formatTime(state().now));
    }

    Database& m_history;
    Replay m_replay;
};

} // namespace toroid
