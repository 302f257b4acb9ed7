// SPDX-License-Identifier: GPL-3.0-only
#include "history/file/toroid_file.h"

#include "base/keywords.h"

#include <filesystem>
#include <fstream>

namespace toroid {
namespace {

namespace fs = std::filesystem;

/// The bytes "TORO", stored as SQLite's application_id.
constexpr std::int64_t applicationId = 0x544F524F;

constexpr auto backendKinds = std::to_array<Keyword<BackendKind>>({{BackendKind::Emulated, "emulated"},
                                                                   {BackendKind::Local, "local"},
                                                                   {BackendKind::Imported, "imported"},
                                                                   {BackendKind::CopyOfLocal, "recorded"},
                                                                   {BackendKind::Slurm, "slurm"}});

Result<std::int64_t> readFormatVersion(Database& database, const std::string& path)
{
    if (TRY(database.integer("PRAGMA application_id")) != applicationId)
        return fail("{}: not a Toroid file: it is {}", path,
                    existsAndIsNotEmpty(path) ? "another program's database" : "empty");
    const auto version = TRY(database.integer("PRAGMA user_version")).value_or(0);
    if (version < oldestFormatVersion)
        return fail("{}: the file is damaged: no release has written its format, {}", path, version);
    if (version > formatVersion) {
        return fail("{}: written by a newer Toroid: its format is {} and this one reads up to {}", path, version,
                    formatVersion);
    }
    return version;
}

} // namespace

Result<> createTables(Database& database)
{
    TRY(database.execute(fmt::format("PRAGMA application_id = {}", applicationId)));
    return migrate(database);
}

std::string pathForSqlite(const std::string& path)
{
    return path.starts_with('/') ? path : "./" + path;
}

Result<Database> openToroidFile(const std::string& path, FileAccess access, std::optional<Disk> disk)
{
    auto database = TRY(Database::open(pathForSqlite(path), path, access, disk));
    const auto version = TRY(readFormatVersion(database, path));
    // SQLite detects missing pages, but pads a partial page with zeros. A partial page is harmless only if the
    // write-ahead log has the whole page.
    std::error_code ignored;
    if (fs::file_size(path, ignored) % TRY(database.integer("PRAGMA page_size")).value_or(1) != 0
        && !existsAndIsNotEmpty(fs::canonical(path, ignored).string() + "-wal"))
        return fail("{}: the file is damaged: it is cut short", path);
    // Refuse an unknown kind of cluster before the file is migrated.
    TRY(readBackendKind(database));
    const auto migrationResult = version == formatVersion ? Result<>() : migrate(database);
    if (migrationResult) {
        TRY(database.chooseJournalMode());
        return database;
    }
    auto copy = TRY(database.copyIntoMemory());
    TRY(migrate(copy));
    TRY(copy.makeReadOnly(database.isReadOnly()
                              ? database.readOnlyCause()
                              : "it is read-only, as it couldn't be upgraded: " + migrationResult.error().message()));
    return copy;
}

bool hasOlderFormat(const std::string& path)
{
    auto database = Database::open(pathForSqlite(path), path, FileAccess::Read);
    return database && readFormatVersion(*database, path).value_or(formatVersion) < formatVersion;
}

Result<BackendKind> readBackendKind(Database& database)
{
    for (const auto& [kind, word] : backendKinds) {
        if (TRY(database.integer("SELECT 1 FROM cluster WHERE backend = ?", word)))
            return kind;
    }
    return fail("{}: it holds a kind of cluster that this Toroid doesn't know", database.name());
}

Result<> setBackend(Database& database, BackendKind kind)
{
    return database.run("UPDATE cluster SET backend = ?", keywordFor(backendKinds, kind));
}

Result<Database> createInMemory()
{
    auto database = TRY(Database::openInMemory());
    TRY(createTables(database));
    return database;
}

bool existsAndIsNotEmpty(const std::string& path)
{
    std::error_code ignored;
    return fs::exists(path, ignored) && !(fs::is_regular_file(path, ignored) && fs::is_empty(path, ignored));
}

Result<> requireNewFile(const std::string& path)
{
    if (existsAndIsNotEmpty(path))
        return fail("{}: the file exists already; remove it or choose another name", path);
    return {};
}

bool isDatabase(const std::string& path)
{
    constexpr std::string_view signature = "SQLite format";
    std::string start(signature.size(), ' ');
    std::error_code ignored;
    // Reading from a pipe would consume its data.
    return fs::is_regular_file(path, ignored) && std::ifstream(path).read(start.data(), std::ssize(start))
           && start == signature;
}

Result<> markJournalRewritten(Database& database)
{
    return database.execute("UPDATE cluster SET generation = generation + 1");
}

} // namespace toroid
