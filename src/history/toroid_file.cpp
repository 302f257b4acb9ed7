// SPDX-License-Identifier: GPL-3.0-only
#include "history/toroid_file.h"

#include "base/files.h"
#include "base/keywords.h"

#include <cerrno>
#include <fcntl.h>
#include <filesystem>
#include <fstream>
#include <unistd.h>

namespace toroid {
namespace {

namespace fs = std::filesystem;

/// "TORO", in the header field that SQLite keeps for the purpose.
constexpr std::int64_t applicationId = 0x544F524F;

constexpr auto backendKinds = std::to_array<Keyword<BackendKind>>({{BackendKind::Emulated, "emulated"},
                                                                   {BackendKind::Local, "local"},
                                                                   {BackendKind::Imported, "imported"},
                                                                   {BackendKind::Recorded, "recorded"},
                                                                   {BackendKind::Slurm, "slurm"}});

Result<> createTables(Database& database)
{
    TRY(database.execute(fmt::format("PRAGMA application_id = {}", applicationId)));
    return migrate(database);
}

/// SQLite gives names such as `:memory:` a meaning of their own.
std::string plainPath(const std::string& path)
{
    return path.starts_with('/') ? path : "./" + path;
}

void syncFolderOf(const std::string& path)
{
    if (const int folder = open(fs::path(plainPath(path)).parent_path().c_str(), O_RDONLY | O_CLOEXEC); folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

} // namespace

Result<Database> openToroidFile(const std::string& path)
{
    auto database = TRY(Database::open(plainPath(path), path));
    if (TRY(database.integer("PRAGMA application_id")) != applicationId)
        return fail("{}: not a Toroid file: it is {}", path, holdsData(path) ? "another program's database" : "empty");
    const auto version = TRY(database.integer("PRAGMA user_version")).value_or(0);
    if (version < 1)
        return fail("{}: the file is damaged: it has no format version", path);
    if (version > formatVersion) {
        return fail("{}: written by a newer Toroid: its format is {} and this one reads up to {}", path, version,
                    formatVersion);
    }
    // SQLite notices missing pages, but fills up a part of one with zeros.
    std::error_code ignored;
    if (fs::file_size(path, ignored) % TRY(database.integer("PRAGMA page_size")).value_or(1) != 0)
        return fail("{}: the file is damaged: it is cut short", path);
    TRY(backendOf(database));
    if (version == formatVersion || migrate(database))
        return database;
    auto copy = TRY(database.copyIntoMemory());
    TRY(migrate(copy));
    TRY(copy.makeReadOnly());
    return copy;
}

Result<BackendKind> backendOf(Database& database)
{
    for (const auto& [kind, word] : backendKinds) {
        if (TRY(database.integer("SELECT 1 FROM cluster WHERE backend = ?", word)))
            return kind;
    }
    return fail("{}: it holds a kind of cluster that this Toroid doesn't know", database.name());
}

Result<> setBackend(Database& database, BackendKind kind)
{
    return database.run("UPDATE cluster SET backend = ?", wordFor(backendKinds, kind));
}

Result<Database> createInMemory()
{
    auto database = TRY(Database::openInMemory());
    TRY(createTables(database));
    return database;
}

bool holdsData(const std::string& path)
{
    std::error_code ignored;
    return fs::exists(path, ignored) && !(fs::is_regular_file(path, ignored) && fs::is_empty(path, ignored));
}

Result<> requireNewFile(const std::string& path)
{
    if (holdsData(path))
        return fail("{}: the file exists already; remove it or choose another name", path);
    return {};
}

bool isDatabase(const std::string& path)
{
    std::string start(13, ' ');
    std::error_code ignored;
    // Looking into a pipe would use up what it has.
    return fs::is_regular_file(path, ignored) && std::ifstream(path).read(start.data(), std::ssize(start))
           && start == "SQLite format";
}

Result<> noteRewrite(Database& database)
{
    return database.execute("UPDATE cluster SET generation = generation + 1");
}

Result<std::unique_ptr<DraftFile>> DraftFile::create(const std::string& path)
{
    auto draftPath = fmt::format("{}.draft-{}", plainPath(path), getpid());
    const int file = open(draftPath.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0)
        return fail("{}: cannot create it: {}", path, systemErrorText(errno));
    close(file);

    const auto& nameInMessages = path;
    auto database = Database::open(draftPath, nameInMessages);
    if (!database) {
        unlink(draftPath.c_str());
        return tl::make_unexpected(database.error());
    }
    auto draft = std::make_unique<DraftFile>(path, std::move(draftPath), std::move(*database));
    // A draft that fails is thrown away, so it needs no journal on disk.
    TRY(draft->database().execute("PRAGMA journal_mode = MEMORY"));
    TRY(createTables(draft->database()));
    return draft;
}

DraftFile::DraftFile(std::string path, std::string draftPath, Database database)
    : m_path(std::move(path))
    , m_draftPath(std::move(draftPath))
    , m_database(std::move(database))
{
}

DraftFile::~DraftFile()
{
    unlink(m_draftPath.c_str());
}

Result<> DraftFile::publish(Existing existing)
{
    // link() fails where another process has made the file meanwhile; rename() would overwrite its work.
    if (link(m_draftPath.c_str(), m_path.c_str()) != 0) {
        if (existing == Existing::Keep && holdsData(m_path))
            return fail("{}: the file exists already", m_path);
        if (rename(m_draftPath.c_str(), m_path.c_str()) != 0)
            return fail("{}: cannot create it: {}", m_path, systemErrorText(errno));
    }
    syncFolderOf(m_path);
    return {};
}

} // namespace toroid
