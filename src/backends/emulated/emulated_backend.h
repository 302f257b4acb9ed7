// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/backend.h"
#include "backends/emulated/emulator.h"
#include "history/file/future_commands.h"
#include "history/file/recorder.h"
#include "history/file/toroid_file.h"

namespace toroid {

/// An Emulator whose events are recorded in a file. Several processes may share the file: each change first takes the
/// write lock and loads what the others have written.
class EmulatedBackend final : public Backend {
public:
    struct Setup {
        std::shared_ptr<const ClusterConfig> config;
        Time start;
        /// Commands that are run when the clock reaches their times, which must all be after `start`.
        FutureCommands futureInputs;
    };

    /// Creates a cluster. If `path` is empty, it exists only in memory.
    static Result<std::unique_ptr<EmulatedBackend>> create(const Setup& setup, const std::string& path = {});
    /// Only a Local cluster's server may pass BackendKind::Local, because emulated events must never enter a real
    /// history.
    static Result<std::unique_ptr<EmulatedBackend>> open(const std::string& path,
                                                         BackendKind kind = BackendKind::Emulated);

    /// Continues the history in a database that is already open. Unlike open(), it doesn't check the history's kind.
    static Result<std::unique_ptr<EmulatedBackend>> adopt(Database database);

    [[nodiscard]] const ClusterState& state() const override { return m_loaded->emulator.state(); }
    [[nodiscard]] Database& history() override { return m_database; }

    Result<Reply> execute(const Actor& actor, Command command) override;
    /// A long advance commits regularly, so that little is lost if the process is killed and other writers get a turn.
    Result<> advance(Seconds duration) override;
    void setCommitInterval(std::chrono::milliseconds interval) { m_commitInterval = interval; }
    Result<Statistics> statistics() override { return m_loaded->emulator.statistics(); }
    Result<> resetStatistics() override;
    Result<> refresh() override;
    Result<> commit() override;

    /// Like advance() followed by commit(), but doesn't write to the file while nothing happens. The next commit()
    /// stores the time reached.
    Result<> tick(Seconds duration) override;

    /// Returns nothing if no event will ever happen without a new command.
    [[nodiscard]] std::optional<Time> nextWake() override;
    /// Changes the emulator directly, without a command. The change still needs a commit().
    Result<> edit(const std::function<void(Emulator&)>& change);

    /// Reads the file again. Call this after editing its future inputs.
    Result<> reload();
    /// Counts the future inputs that were refused when their time came, by reason.
    [[nodiscard]] const std::map<std::string, int>& refusals() const { return m_refusals; }

private:
    /// The objects that are replaced when the file is read again.
    struct Loaded {
        Loaded(Database& database, ClusterState state, FutureCommandsReader inputs);

        Recorder recorder;
        Emulator emulator;
        FutureCommandsReader futureInputs;
        /// Job ids up to this one are reserved for the jobs among the future inputs.
        JobId highestFutureJobId = 0;
    };

    explicit EmulatedBackend(Database database)
        : m_database(std::move(database))
    {
    }
    Result<> load();
    Result<> beginWrite();
    Result<> advanceUntilCommitDue(Time target);

    Database m_database;
    std::unique_ptr<Loaded> m_loaded;
    /// True while this backend holds the file's write lock, from the first change until commit().
    bool m_writing = false;
    std::chrono::milliseconds m_commitInterval{500};
    std::map<std::string, int> m_refusals;
    /// SQLite's data version, which changes whenever another connection commits.
    std::optional<std::int64_t> m_dataVersion;
};

} // namespace toroid
