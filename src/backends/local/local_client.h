// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/backend.h"
#include "history/file/replay.h"
#include "launch/channel.h"
#include "launch/records.h"
#include "launch/spool.h"

namespace toroid {

/// A Local cluster as seen by any process but its server. It reads the file and sends commands to the server, which
/// commits each before it answers. The exception is sbatch, whose jobs wait for commit(), so that many can share one
/// commit. Without a server, the cluster is read-only and its clock stands still.
class LocalClient final : public Backend {
public:
    static Result<std::unique_ptr<LocalClient>> open(const std::string& path);
    /// Like open(), for a database that is already open.
    static Result<std::unique_ptr<LocalClient>> adopt(Database database, const std::string& path);
    /// Starts a server for the file unless one is running, and returns its warnings. The server creates the file if
    /// needed, and runs for as long as there are clients or jobs.
    static Result<Words> ensureServer(const std::string& path, const std::string& configPath);

    LocalClient(Database database, Spool spool);

    [[nodiscard]] const ClusterState& state() const override { return m_state; }
    [[nodiscard]] Database& history() override { return m_database; }
    [[nodiscard]] const Spool& spool() const { return m_spool; }
    [[nodiscard]] bool isRunning() const override { return m_server.has_value(); }

    CommandResult run(const Words& words, const Caller& caller) override;
    Result<> settle() override;
    Result<Reply> execute(const Actor& actor, Command command) override;
    Result<> advance(Seconds duration) override;
    Result<Statistics> statistics() override;
    Result<> resetStatistics() override;
    Result<> refresh() override;
    Result<> commit() override;

    /// Returns a running step's StepCredential, signed by the server.
    Result<std::string> credentialFor(JobId job, int step);

private:
    bool connectToServer();
    Result<ServerReply> sendRequest(const ServerRequest& request);
    /// Like sendRequest(), but never reconnects.
    Result<ServerReply> sendOnOpenConnection(const ServerRequest& request);

    Database m_database;
    Spool m_spool;
    Replay m_replay{m_database};
    ClusterState m_state;
    std::optional<Channel> m_server;
    /// True while sbatch runs, whose jobs the server may commit later.
    bool m_mayDeferCommit = false;
    /// True if the server has accepted jobs that it hasn't committed yet.
    bool m_awaitsCommit = false;
    /// Holds an error if the jobs that were sent since the last commit() have been lost.
    Result<> m_deferredResult;
};

} // namespace toroid
