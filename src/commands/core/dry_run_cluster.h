// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/core/invocation.h"

namespace toroid {

/// A copy of a cluster's state, on which command lines run without affecting the cluster. It has no history, and its
/// clock can't advance.
class DryRunCluster final : public Controller {
public:
    /// The handler accepts or refuses each command, and may apply it to the copied state.
    using Handler = std::function<Result<>(const Actor&, const Command&, ClusterState&)>;

    DryRunCluster(ClusterState state, Handler handler)
        : m_state(std::move(state))
        , m_handler(std::move(handler))
    {
    }

    [[nodiscard]] const ClusterState& state() const override { return m_state; }

    Result<Reply> execute(const Actor& actor, Command command) override
    {
        TRY(m_handler(actor, command, m_state));
        return Reply();
    }

    Result<std::vector<JobRecord>> finishedJobs(JobQuery /*query*/) override { return unsupportedError(); }
    Result<> readJournal(const std::function<void(const Event&, const ClusterState&)>& /*callback*/) override
    {
        return unsupportedError();
    }
    Result<> advance(Seconds /*duration*/) override { return unsupportedError(); }
    Result<Statistics> statistics() override { return unsupportedError(); }
    Result<> resetStatistics() override { return unsupportedError(); }

private:
    static tl::unexpected<Error> unsupportedError() { return fail("only changes to the cluster can be tried out"); }

    ClusterState m_state;
    Handler m_handler;
};

} // namespace toroid
