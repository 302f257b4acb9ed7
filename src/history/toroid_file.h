// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/schema.h"
#include "history/sqlite.h"

namespace toroid {

/// Refuses a foreign, damaged or newer file without touching it. An older one is migrated: in memory, if it is
/// read-only.
Result<Database> openToroidFile(const std::string& path);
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

/// A file in the making. It has a temporary name until publish(), so a failure leaves nothing behind.
class DraftFile {
public:
    enum class Existing : std::uint8_t { Keep, Replace };

    /// With all tables, and no history yet.
    static Result<std::unique_ptr<DraftFile>> create(const std::string& path);

    DraftFile(std::string path, std::string draftPath, Database database);
    DraftFile(const DraftFile&) = delete;
    DraftFile& operator=(const DraftFile&) = delete;
    ~DraftFile();

    /// Not to be used after publish().
    Database& database() { return m_database; }
    Result<> publish(Existing existing = Existing::Keep);

private:
    std::string m_path;
    std::string m_draftPath;
    Database m_database;
};

} // namespace toroid
