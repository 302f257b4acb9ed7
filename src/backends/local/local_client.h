// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/backend.h"
#include "history/file/replay.h"
#include "launch/channel.h"
#include "launch/records.h"
#include "launch/spool.h"

namespace toroid {

/// A Local cluster as any process but its owner sees it: it reads the file, and sends commands to the owner, which
/// has committed them by the time that it answers. Only sbatch's jobs wait for commit(), so that many can share one.
/// Without an owner the cluster is read-only, and its clock stands.
class LocalClient final : public Backend {
public:
    static Result<std::unique_ptr<LocalClient>> open(const std::string& path);
    static Result<std::unique_ptr<LocalClient>> adopt(Database database, const std::string& path);
    /// Starts an owner for the file if it has none, which makes the file if need be. That owner stays for as long as
    /// there are clients or jobs. Gives its warnings.
    static Result<Words> ensureOwner(const std::string& path, const std::string& configPath);

    LocalClient(Database database, Spool spool);

    [[nodiscard]] const ClusterState& state() const override { return m_state; }
    [[nodiscard]] Database& history() override { return m_database; }
    [[nodiscard]] const Spool& spool() const { return m_spool; }
    [[nodiscard]] bool isRunning() const override { return m_owner.has_value(); }

    CommandResult run(const Words& words, const Caller& caller) override;
    Result<> settle() override;
    Result<Reply> execute(const Actor& actor, Command command) override;
    Result<> advance(Seconds duration) override;
    Result<Statistics> statistics() override;
    Result<> resetStatistics() override;
    Result<> refresh() override;
    Result<> commit() override;

    Result<std::string> credentialFor(JobId job, int step);

private:
    bool reachOwner();
    Result<OwnerAnswer> ask(const OwnerRequest& request);
    Result<OwnerAnswer> exchange(const OwnerRequest& request);

    Database m_database;
    Spool m_spool;
    Replay m_replay{m_database};
    ClusterState m_state;
    std::optional<Channel> m_owner;
    bool m_mayDefer = false;
    bool m_awaitsCommit = false;
    /// Why jobs that were sent since the last commit() are lost.
    Result<> m_outcome;
};

} // namespace toroid
