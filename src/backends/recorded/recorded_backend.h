// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/backend.h"
#include "history/file/replay.h"

namespace toroid {

/// Shows the final state of an imported or recorded history. It refuses every change, so that emulated events never mix
/// with real ones.
class RecordedBackend final : public Backend {
public:
    static Result<std::unique_ptr<RecordedBackend>> open(Database database);

    explicit RecordedBackend(Database database)
        : m_database(std::move(database))
    {
    }

    [[nodiscard]] const ClusterState& state() const override { return m_replay.state(); }
    [[nodiscard]] Database& history() override { return m_database; }
    Result<Reply> execute(const Actor& /*actor*/, Command /*command*/) override { return refusal(); }
    Result<> advance(Seconds /*duration*/) override { return refusal(); }
    Result<Statistics> statistics() override;
    Result<> resetStatistics() override { return refusal(); }
    Result<> refresh() override;
    Result<> commit() override { return {}; }

private:
    static tl::unexpected<Error> refusal()
    {
        return fail("this history is what really happened, and is read-only; fork it to try a change");
    }

    Database m_database;
    Replay m_replay{m_database};
};

} // namespace toroid
