// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/backend.h"
#include "backends/slurm/slurm_connection.h"
#include "base/descriptor.h"
#include "base/progress.h"
#include "history/file/recorder.h"

namespace toroid {

/// The backend for a real Slurm cluster. Its state comes from polling, and refresh() records the polls since its last
/// call.
class SlurmBackend final : public Backend {
public:
    /// Starts or continues the recording in `path`, or records in memory if `path` is empty. No file is created if the
    /// cluster is unreachable.
    static Result<std::unique_ptr<SlurmBackend>> connect(std::shared_ptr<SlurmLink> link, const std::string& path = {},
                                                         Seconds interval = PollInterval::defaultInterval);

    /// Records in memory, and begins with what slurmdbd knows from `since` on.
    static Result<std::unique_ptr<SlurmBackend>> connectWithPast(std::shared_ptr<SlurmLink> link, Time since,
                                                                 const Progress& progress,
                                                                 Seconds interval = PollInterval::defaultInterval);

    SlurmBackend(Database database, std::shared_ptr<SlurmConnection> connection, Descriptor lock);
    ~SlurmBackend() override { m_connection->close(); }

    [[nodiscard]] const std::shared_ptr<SlurmConnection>& connection() const { return m_connection; }

    [[nodiscard]] const ClusterState& state() const override { return m_state; }
    [[nodiscard]] Database& history() override { return m_database; }
    [[nodiscard]] bool isRunning() const override { return true; }

    CommandResult run(const Words& words, const Caller& caller) override;
    Result<Reply> execute(const Actor& actor, Command command) override;
    Result<> advance(Seconds duration) override;
    Result<Statistics> statistics() override;
    Result<> resetStatistics() override;
    Result<JobRecord> findRun(const JobReference& reference) override;
    void completeInspection(JobInspection& inspection) override;
    Result<> refresh() override;
    Result<> commit() override { return {}; }

private:
    Result<> load();
    Result<> record(const SlurmConnection::PendingUpdates& updates);
    void recordContactChange(Recorder& recorder, bool isLost, const std::string& reason);

    /// This lock stops a second process from recording into the same file.
    Descriptor m_lock;
    Database m_database;
    std::shared_ptr<SlurmConnection> m_connection;
    ClusterState m_state;
    /// Whether the recording is in a gap, because contact with the cluster was lost.
    bool m_isInGap = false;
};

} // namespace toroid
