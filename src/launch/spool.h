// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/descriptor.h"
#include "base/files.h"
#include "launch/records.h"

namespace toroid {

/// A folder whose `lock` says that a process looks after it, for exactly as long as that process lives.
class GuardedFolder {
public:
    explicit GuardedFolder(std::string path)
        : m_path(std::move(path))
    {
    }

    [[nodiscard]] const std::string& path() const { return m_path; }
    [[nodiscard]] std::string file(std::string_view name) const { return fmt::format("{}/{}", m_path, name); }
    [[nodiscard]] bool has(std::string_view name) const;

    /// For this user alone. One that is there already must be theirs.
    [[nodiscard]] Result<> create() const;
    void remove() const;
    /// The lock goes with the descriptor, also into another program.
    [[nodiscard]] Result<Descriptor> lock() const;
    [[nodiscard]] bool isLocked() const;
    /// Succeeds once for each name, whatever crashes.
    [[nodiscard]] Result<> claim(std::string_view name) const;

    template <class Record>
    [[nodiscard]] Result<Record> read(std::string_view name) const
    {
        const auto bytes = TRY(within(file(name), readFile(file(name), 16 * largestTextFile)));
        return within(file(name), decodeRecord<Record>(bytes));
    }

    [[nodiscard]] Result<> write(std::string_view name, const auto& record) const
    {
        return replaceFile(file(name), encodeRecord(record));
    }

private:
    std::string m_path;
};

/// `FILE.run`, beside a Local cluster's file. It has what belongs to this computer and not in the history: the socket,
/// the jobs' environments, and a folder for each run.
class Spool : public GuardedFolder {
public:
    static Spool of(const std::string& databasePath);

    [[nodiscard]] std::string databasePath() const;
    [[nodiscard]] GuardedFolder run(std::int64_t number) const
    {
        return GuardedFolder(file(fmt::format("run-{}", number)));
    }
    /// The numbers of all that is called `prefix` and a number.
    [[nodiscard]] std::vector<std::int64_t> numbered(std::string_view prefix) const;

private:
    explicit Spool(std::string path)
        : GuardedFolder(std::move(path))
    {
    }
};

/// The files of a run's folder.
namespace runFiles {
constexpr std::string_view order = "order";
constexpr std::string_view script = "script";
constexpr std::string_view wishes = "wishes";
constexpr std::string_view claim = "claim";
constexpr std::string_view progress = "progress";
constexpr std::string_view outcome = "outcome";

inline std::string ofStep(int step, std::string_view name)
{
    return fmt::format("step-{}.{}", step, name);
}
} // namespace runFiles

} // namespace toroid
