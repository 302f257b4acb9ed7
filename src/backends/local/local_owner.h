// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/emulated/emulated_backend.h"
#include "backends/local/local_clock.h"
#include "backends/local/mode_runner.h"
#include "backends/local/run_reconciler.h"
#include "launch/channel.h"

#include <list>

namespace toroid {

/// The one process that writes a Local cluster's file. It runs the scheduler on the real clock, has jobs started and
/// stopped, and answers LocalClients. Stopping or killing it harms no job.
class LocalOwner {
public:
    struct Setup {
        std::string path;
        /// For a new file. If empty, the cluster is this computer.
        std::string configPath;
        bool drivesModes = false;
    };

    /// Takes the file over, and catches up with what has happened since it was last run. It adds to `warnings`.
    static Result<std::unique_ptr<LocalOwner>> start(const Setup& setup, Words& warnings);

    LocalOwner(Spool spool, std::vector<Descriptor> locks, std::unique_ptr<EmulatedBackend> cluster, Listener listener,
               CgroupHomes cgroups);

    LocalOwner(const LocalOwner&) = delete;
    LocalOwner& operator=(const LocalOwner&) = delete;
    ~LocalOwner();

    /// What to wait for, for a second at most, before the next work().
    [[nodiscard]] std::vector<int> descriptors() const;
    /// Does all that is due. After a failure, such as a full disk, it may be called again.
    Result<> work();
    /// Whether there is no client, and no job that runs or could start.
    [[nodiscard]] bool isIdle() const;

private:
    struct Client {
        Channel channel;
        /// Why jobs that it was told of are gone after all. It hears this when it asks for a commit.
        Result<> outcome;
        /// It is sent only with the first job of each commit.
        Environment environment;
    };
    [[nodiscard]] const ClusterState& state() const { return m_cluster->state(); }
    Result<> adopt(bool drivesModes, Words& warnings);
    Result<> catchUp(bool evenIfQuiet);
    Result<> commit();
    Result<std::int64_t> lastChunk();
    void answerClients();
    bool serve(Client& client);
    Result<OwnerAnswer> answer(std::string_view message, Client& client);
    Result<OwnerAnswer> execute(const OwnerRequest& request, Client& client);
    Result<> commitFor(Client& client);
    [[nodiscard]] Result<std::string> credentialFor(JobId id, int number) const;
    void forgetEnvironments();

    Spool m_spool;
    std::vector<Descriptor> m_locks;
    std::unique_ptr<EmulatedBackend> m_cluster;
    Listener m_listener;
    std::list<Client> m_clients;
    /// Whether the client that is being served has jobs that aren't committed yet.
    bool m_isDeferring = false;
    /// What the draft in the spool holds. Jobs with the same get a link to it.
    std::optional<Environment> m_draftedEnvironment;
    RunReconciler m_runs;
    ModeRunner m_modes;
    std::int64_t m_notedChunk = 0;
    LocalClock m_clock;
    std::chrono::steady_clock::time_point m_nextTidying;
};

} // namespace toroid
