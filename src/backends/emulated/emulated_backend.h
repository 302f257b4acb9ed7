// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/backend.h"
#include "backends/emulated/emulator.h"
#include "history/file/future_inputs.h"
#include "history/file/recorder.h"
#include "history/file/toroid_file.h"

namespace toroid {

/// An Emulator whose events go to a file. Several processes may share the file: each change first takes the write
/// lock and catches up with the others.
class EmulatedBackend final : public Backend {
public:
    struct Blueprint {
        std::shared_ptr<const ClusterConfig> config;
        Time start;
        /// Inputs that arrive by themselves as the clock passes them, all after `start`.
        Agenda agenda;
    };

    /// In memory if `path` is empty.
    static Result<std::unique_ptr<EmulatedBackend>> create(const Blueprint& blueprint, const std::string& path = {});
    /// Only a Local cluster's owner asks for that kind, as emulated events must never join a real history.
    static Result<std::unique_ptr<EmulatedBackend>> open(const std::string& path,
                                                         BackendKind kind = BackendKind::Emulated);

    static Result<std::unique_ptr<EmulatedBackend>> adopt(Database database);

    [[nodiscard]] const ClusterState& state() const override { return m_running->emulator.state(); }
    [[nodiscard]] Database& history() override { return m_database; }

    Result<Reply> execute(const Actor& actor, Command command) override;
    /// A long one commits as it goes, so that a kill loses little and other writers get their turn.
    Result<> advance(Seconds duration) override;
    void setCommitInterval(std::chrono::milliseconds interval) { m_commitInterval = interval; }
    Result<Statistics> statistics() override { return m_running->emulator.statistics(); }
    Result<> resetStatistics() override;
    Result<> refresh() override;
    Result<> commit() override;

    /// For a clock that runs: as advance() and commit(), but the file is left alone while nothing happens.
    /// The next commit() stores the time reached.
    Result<> tick(Seconds duration) override;

    /// Nothing if the cluster would stand still for ever.
    [[nodiscard]] std::optional<Time> nextWake() override;
    /// A change that is no command. It is committed like one.
    Result<> edit(const std::function<void(Emulator&)>& change);

    /// For when the agenda has been edited.
    Result<> reload();
    /// How many of the agenda's inputs no longer applied when they arrived, by reason.
    [[nodiscard]] const std::map<std::string, int>& refusals() const { return m_refusals; }

private:
    /// All that is replaced when the file is read again.
    struct Running {
        Running(Database& database, ClusterState state, FutureInputsReader inputs);

        Recorder recorder;
        Emulator emulator;
        FutureInputsReader agenda;
        /// Ids up to this one are kept for the jobs on the agenda.
        JobId highestPlannedId = 0;
    };

    explicit EmulatedBackend(Database database)
        : m_database(std::move(database))
    {
    }
    Result<> load();
    Result<> beginWrite();
    Result<> advanceForAWhile(Time target);

    Database m_database;
    std::unique_ptr<Running> m_running;
    bool m_writing = false;
    std::chrono::milliseconds m_commitInterval{500};
    std::map<std::string, int> m_refusals;
    /// Changes whenever another connection commits.
    std::optional<std::int64_t> m_dataVersion;
};

} // namespace toroid
