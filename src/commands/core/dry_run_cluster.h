// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/core/invocation.h"

namespace toroid {

/// A copy of a cluster's state for trying command lines on. It has no history and no clock.
class DryRunCluster final : public Controller {
public:
    /// Decides on each command, and may change the state.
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

    Result<std::vector<JobRecord>> finishedJobs(JobQuery /*query*/) override { return refusal(); }
    Result<> readJournal(const std::function<void(const Event&, const ClusterState&)>& /*hear*/) override
    {
        return refusal();
    }
    Result<> advance(Seconds /*duration*/) override { return refusal(); }
    Result<Statistics> statistics() override { return refusal(); }
    Result<> resetStatistics() override { return refusal(); }

private:
    static tl::unexpected<Error> refusal() { return fail("only changes to the cluster can be tried out"); }

    ClusterState m_state;
    Handler m_handler;
};

} // namespace toroid
