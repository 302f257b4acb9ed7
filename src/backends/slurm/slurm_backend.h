// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/backend.h"
#include "backends/slurm/slurm_connection.h"
#include "base/descriptor.h"
#include "history/file/recorder.h"

namespace toroid {

/// A real Slurm cluster. Its state is what polling has seen, and each refresh() records the polls since the last.
class SlurmBackend final : public Backend {
public:
    /// Begins or continues the recording in `path`, or keeps one in memory if that is empty. If the cluster can't
    /// be reached, no file is made.
    static Result<std::unique_ptr<SlurmBackend>> connect(std::shared_ptr<SlurmLink> link, const std::string& path = {},
                                                         Seconds interval = PollInterval::usualInterval);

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
    Result<> refresh() override;
    Result<> commit() override { return {}; }

private:
    Result<> load();
    Result<> record(const SlurmConnection::News& news);
    void noteContact(Recorder& recorder, bool isLost, const std::string& reason);

    /// Keeps a second recorder off the file.
    Descriptor m_lock;
    Database m_database;
    std::shared_ptr<SlurmConnection> m_connection;
    ClusterState m_state;
    bool m_isInGap = false;
};

} // namespace toroid
