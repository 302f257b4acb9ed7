// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/file/schema.h"

namespace toroid {

/// Opens a file, and migrates an older format. If the file is read-only or opened for reading, a copy in memory is
/// migrated instead. A foreign, damaged or newer file is refused and left unchanged.
Result<Database> openToroidFile(const std::string& path, FileAccess access = FileAccess::Write,
                                std::optional<Disk> disk = std::nullopt);
/// Whether opening the file for writing would migrate it.
bool hasOlderFormat(const std::string& path);
Result<Database> createInMemory();

enum class BackendKind : std::uint8_t {
    Emulated,
    Local,
    /// The history was imported from job lists, so it has facts but no commands.
    Imported,
    /// The history is a copy of a Local cluster's, and its jobs must not be run.
    CopyOfLocal,
    /// The history was polled from a real Slurm cluster, so it has facts but no commands.
    Slurm,
};

Result<BackendKind> readBackendKind(Database& database);
Result<> setBackend(Database& database, BackendKind kind);

/// Returns true if `path` exists and isn't an empty file.
bool existsAndIsNotEmpty(const std::string& path);
Result<> requireNewFile(const std::string& path);
bool isDatabase(const std::string& path);

/// Records that the journal was rewritten, so that every Replay discards what it has read.
Result<> markJournalRewritten(Database& database);

/// Puts `./` before a relative path, because SQLite treats names such as `:memory:` specially.
std::string pathForSqlite(const std::string& path);
Result<> createTables(Database& database);

} // namespace toroid
