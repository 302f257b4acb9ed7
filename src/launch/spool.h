// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/descriptor.h"
#include "base/files.h"
#include "launch/records.h"

namespace toroid {

/// A private folder with a lock file. The lock is held for exactly as long as the process in charge of the folder
/// lives.
class LockableFolder {
public:
    explicit LockableFolder(std::string path)
        : m_path(std::move(path))
    {
    }

    [[nodiscard]] const std::string& path() const { return m_path; }
    [[nodiscard]] std::string file(std::string_view name) const { return fmt::format("{}/{}", m_path, name); }
    [[nodiscard]] bool has(std::string_view name) const;

    /// Creates the folder with access for this user only. An existing folder must belong to this user.
    [[nodiscard]] Result<> create() const;
    void remove() const;
    /// The lock belongs to the descriptor, so it can be passed to another program.
    [[nodiscard]] Result<Descriptor> lock() const;
    [[nodiscard]] bool isLocked() const;
    /// Creates a marker file. This succeeds only once for each name, even across crashes and power cuts.
    [[nodiscard]] Result<> createMarkerOnce(std::string_view name) const;

    template <class Record>
    [[nodiscard]] Result<Record> read(std::string_view name) const
    {
        const auto maxRecordBytes = 16 * largestTextFile;
        const auto bytes = TRY(withErrorContext(file(name), readFile(file(name), maxRecordBytes)));
        return withErrorContext(file(name), decodeRecord<Record>(bytes));
    }

    [[nodiscard]] Result<> write(std::string_view name, const auto& record) const
    {
        return replaceFile(file(name), encodeRecord(record));
    }

private:
    std::string m_path;
};

/// The folder `FILE.run` next to a Local cluster's file. It holds what belongs to this computer and not in the history:
/// the server's socket, the jobs' environments, and a folder for each run.
class Spool : public LockableFolder {
public:
    static Spool of(const std::string& databasePath);

    [[nodiscard]] std::string databasePath() const;
    [[nodiscard]] LockableFolder runFolder(std::int64_t number) const
    {
        return LockableFolder(file(fmt::format("run-{}", number)));
    }
    /// Returns the sorted numbers of the entries that are named `prefix` followed by a number.
    [[nodiscard]] std::vector<std::int64_t> numbersWithPrefix(std::string_view prefix) const;

private:
    explicit Spool(std::string path)
        : LockableFolder(std::move(path))
    {
    }
};

/// The files in a run's folder. Jobs keep running across an upgrade, so the file names must not change.
namespace runFiles {
/// Holds the RunSpec.
constexpr std::string_view spec = "order";
constexpr std::string_view script = "script";
/// Holds the DesiredRunState.
constexpr std::string_view desiredState = "wishes";
/// This marker exists once the run or step has been started.
constexpr std::string_view claim = "claim";
constexpr std::string_view progress = "progress";
constexpr std::string_view outcome = "outcome";
/// Holds a step's StepSlots.
constexpr std::string_view stepSlots = "slots";
/// The folder of the job's JobEventQueues.
constexpr std::string_view events = "events";
/// Has a line for each of poe's daemons that has failed.
constexpr std::string_view daemonFailures = "daemon-failures";

inline std::string ofStep(int step, std::string_view name)
{
    return fmt::format("step-{}.{}", step, name);
}
} // namespace runFiles

} // namespace toroid
