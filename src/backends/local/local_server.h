// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/emulated/emulated_backend.h"
#include "backends/local/environment_store.h"
#include "backends/local/local_clock.h"
#include "backends/local/mode_runner.h"
#include "backends/local/run_reconciler.h"
#include "launch/channel.h"

#include <list>

namespace toroid {

/// The one process that writes a Local cluster's file. It runs the scheduler on the real clock, starts and stops jobs
/// through their supervisors, and answers LocalClients. Jobs keep running if it is stopped or killed.
class LocalServer {
public:
    struct Setup {
        std::string path;
        /// The configuration for a new file. If empty, one is generated for this computer.
        std::string configPath;
        /// Whether the server really reboots nodes into other modes and powers them down. See ModeRunner.
        bool drivesModes = false;
    };

    /// Locks the file and catches up with what has happened since a server last ran. Appends to `warnings`.
    static Result<std::unique_ptr<LocalServer>> start(const Setup& setup, Words& warnings);

    LocalServer(Spool spool, std::vector<Descriptor> locks, std::unique_ptr<EmulatedBackend> cluster, Listener listener,
                CgroupParents cgroups);

    LocalServer(const LocalServer&) = delete;
    LocalServer& operator=(const LocalServer&) = delete;
    ~LocalServer();

    /// The descriptors to wait on before the next processEvents(). Wait for one second at most.
    [[nodiscard]] std::vector<int> descriptors() const;
    /// Does everything that is due. It may be called again after a failure such as a full disk.
    Result<> processEvents();
    /// Whether no client is connected and no job is running or could start.
    [[nodiscard]] bool isIdle() const;

private:
    struct Client {
        Channel channel;
        /// Holds an error if jobs that were accepted from the client couldn't be committed. The client gets the error
        /// when it asks for a commit.
        Result<> deferredResult;
        /// The client sends its environment only with the first job of each commit.
        Environment environment;
    };
    [[nodiscard]] const ClusterState& state() const { return m_cluster->state(); }
    Result<> adaptStoredState(bool drivesModes, Words& warnings);
    Result<> catchUp(bool force);
    Result<> commit();
    Result<std::int64_t> lastChunk();
    void answerClients();
    bool serveClient(Client& client);
    Result<ServerReply> handleRequest(std::string_view message, Client& client);
    Result<ServerReply> execute(const ServerRequest& request, Client& client);
    Result<> commitFor(Client& client);

    Spool m_spool;
    /// The locks on the spool and on the file, which keep out a second server.
    std::vector<Descriptor> m_locks;
    std::unique_ptr<EmulatedBackend> m_cluster;
    Listener m_listener;
    std::list<Client> m_clients;
    /// Whether the client that is being served has jobs that aren't committed yet.
    bool m_hasUncommittedJobs = false;
    EnvironmentStore m_environments{m_spool};
    RunReconciler m_runs;
    ModeRunner m_modes;
    /// The journal chunk that was last passed to recordOriginalFile().
    std::int64_t m_recordedChunk = 0;
    LocalClock m_clock;
};

} // namespace toroid
