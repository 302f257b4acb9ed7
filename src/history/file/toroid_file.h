// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/file/schema.h"
#include "history/file/sqlite.h"

namespace toroid {

/// Refuses a foreign, damaged or newer file without touching it. An older one is migrated: in memory, if it is
/// read-only or only to be read.
Result<Database> openToroidFile(const std::string& path, FileAccess access = FileAccess::Write,
                                std::optional<Disk> disk = std::nullopt);
/// Whether opening the file for writing would migrate it.
bool hasOlderFormat(const std::string& path);
Result<Database> createInMemory();

enum class BackendKind : std::uint8_t {
    Emulated,
    Local,
    /// Built from lists of jobs, so it has facts and no commands.
    Imported,
    /// A real history that nothing continues.
    Recorded,
    /// What was seen of a real Slurm cluster, so it has facts and no commands.
    Slurm,
};

Result<BackendKind> backendOf(Database& database);
Result<> setBackend(Database& database, BackendKind kind);

/// Whether there is something at `path` to open, or to lose. An empty file counts as nothing.
bool holdsData(const std::string& path);
Result<> requireNewFile(const std::string& path);
bool isDatabase(const std::string& path);

/// Tells every Replay that the chunks which it has read are no longer the file's.
Result<> noteRewrite(Database& database);

/// SQLite gives names such as `:memory:` a meaning of their own.
std::string plainPath(const std::string& path);
Result<> createTables(Database& database);

} // namespace toroid
