// SPDX-License-Identifier: GPL-3.0-only
// The part of Database that decides how a file is shared with other processes.
#include "history/file/sqlite.h"

#include <sqlite3.h>

#include <algorithm>
#include <array>
#include <fcntl.h>
#include <filesystem>
#include <linux/magic.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

namespace toroid {
namespace {

namespace fs = std::filesystem;

/// Changing the journal mode needs exclusive access. A program that blocks it for this long is unlikely to finish soon.
constexpr int journalModeTimeoutMs = 1000;

/// Returns why the connection is read-only, or an empty string if it may write.
std::string causeOfReadOnly(bool isWritable, FileAccess access)
{
    if (!isWritable)
        return "the file is read-only; copy it to go on from here";
    return access == FileAccess::Read ? "it is opened read-only" : "";
}

sqlite3_file* mainFileHandle(sqlite3* connection)
{
    sqlite3_file* file = nullptr;
    sqlite3_file_control(connection, "main", SQLITE_FCNTL_FILE_POINTER, static_cast<void*>(&file));
    return file;
}

/// Without shared memory, SQLite uses a write-ahead log only under an exclusive lock. This stops it from joining a log
/// that a process on the file server started after the file was opened.
void forbidSharedMemory(sqlite3* connection)
{
    auto* file = mainFileHandle(connection);
    static const auto methods = [file] {
        auto copy = *file->pMethods;
        copy.xShmMap = nullptr;
        return copy;
    }();
    file->pMethods = &methods;
}

std::string logPathOf(sqlite3* connection)
{
    return sqlite3_filename_wal(sqlite3_db_filename(connection, "main"));
}

/// Locks the byte range on which every SQLite connection holds a read lock while it uses a write-ahead log.
bool lockReadersRange(const Descriptor& file, short type)
{
    // These are SHARED_FIRST and SHARED_SIZE in SQLite's source.
    constexpr off_t firstByte = 0x40000002;
    constexpr off_t byteCount = 510;
    struct flock range{.l_type = type, .l_start = firstByte, .l_len = byteCount};
    return fcntl(file.number(), F_OFD_SETLK, &range) == 0;
}

/// A program with only read permission, such as another user's sqlite3, leaves an empty log that the file's owner can't
/// write. This removes that log if nobody has the file open. If it can't be removed, this switches the file to a
/// rollback journal, which ignores the log, and returns true.
Result<bool> removeUnwritableLog(const std::string& path, const std::string& log)
{
    const auto sharedMemoryFile = log.substr(0, log.size() - std::string_view("wal").size()) + "shm";
    const std::array logFiles{log, sharedMemoryFile};
    const auto isUnwritable = [](const std::string& file) {
        return faccessat(AT_FDCWD, file.c_str(), W_OK, AT_EACCESS) != 0 && errno == EACCES;
    };
    if (std::ranges::none_of(logFiles, isUnwritable))
        return false;
    const auto file = TRY(Descriptor::open(path, O_RDWR));
    if (!lockReadersRange(file, F_WRLCK))
        return fail("it is read-only while a program that may not write it has it open; close that first");
    if (std::ranges::all_of(logFiles,
                            [](const std::string& logFile) { return unlink(logFile.c_str()) == 0 || errno == ENOENT; }))
        return false;
    constexpr const char* rollbackJournalMode = "\1\1";
    if (pwrite(file.number(), rollbackJournalMode, 2, journalModeOffset) != 2)
        return systemFailure("cannot change its journal");
    return true;
}

std::int64_t modificationTime(const std::string& path)
{
    std::error_code ignored;
    return fs::last_write_time(path, ignored).time_since_epoch().count();
}

std::string immutableUri(const std::string& path)
{
    std::string uri = "file:";
    for (const unsigned char c : path)
        uri += fmt::format("%{:02x}", c);
    return uri + "?immutable=1";
}

} // namespace

Disk detectDiskKind(const std::string& path)
{
    constexpr std::int64_t zfs = 0x2FC12FC1;
    constexpr std::int64_t bcachefs = 0xCA451A4E;
    constexpr auto localFileSystems =
        std::to_array<std::int64_t>({EXT4_SUPER_MAGIC, XFS_SUPER_MAGIC, BTRFS_SUPER_MAGIC, F2FS_SUPER_MAGIC,
                                     TMPFS_MAGIC, OVERLAYFS_SUPER_MAGIC, zfs, bcachefs});
    struct statfs disk{};
    const bool isLocal = statfs(path.c_str(), &disk) == 0 && std::ranges::count(localFileSystems, disk.f_type) > 0;
    return isLocal ? Disk::Local : Disk::Shared;
}

Result<Database> Database::open(const std::string& path, std::string name, FileAccess access, std::optional<Disk> disk)
{
    // Open read-write even for reading, because only such a connection removes the log when it closes last.
    auto database = TRY(connect(path, name, SQLITE_OPEN_READWRITE));
    auto* connection = database.m_connection.get();
    std::error_code error;
    const auto logSize = fs::file_size(logPathOf(connection), error);
    const bool hasLog = !error;
    const bool hasLoggedChanges = hasLog && logSize > 0;
    // SQLite finds the log by the file's name, so a file with several hard links is treated like one on a shared disk.
    const bool mayBeInUseElsewhere = !hasLog && fs::hard_link_count(path, error) > 1;
    database.m_path = path;
    database.m_disk = disk.value_or(mayBeInUseElsewhere ? Disk::Shared : detectDiskKind(path));
    const bool isWritable = sqlite3_db_readonly(connection, "main") == 0;
    auto cause = causeOfReadOnly(isWritable, access);
    if (cause.empty() && !hasLoggedChanges) {
        const auto usesRollbackJournal = removeUnwritableLog(path, logPathOf(connection));
        cause = usesRollbackJournal ? "" : usesRollbackJournal.error().message();
        database.m_disk = usesRollbackJournal.value_or(false) ? Disk::Shared : database.m_disk;
    }
    const bool isOnSharedDisk = database.m_disk == Disk::Shared;

    if (isOnSharedDisk)
        forbidSharedMemory(connection);
    // A user who can't write the file must not create a log, because the file's owner couldn't write that log.
    const bool mustNotMakeLog = isOnSharedDisk ? !cause.empty() && !hasLoggedChanges : !isWritable && !hasLog;
    if (mustNotMakeLog && database.usesWriteAheadLog())
        return openImmutable(path, std::move(name), cause);
    if (database.usesWriteAheadLog()) {
        if (isOnSharedDisk) {
            database.setLockTimeout(journalModeTimeoutMs);
            TRY(database.execute("PRAGMA locking_mode = EXCLUSIVE"));
        }
        // Any read makes SQLite open the log, and so shows whether it can.
        const auto readResult = database.execute("PRAGMA schema_version");
        const int status = sqlite3_errcode(connection);
        if (isOnSharedDisk && status == SQLITE_BUSY)
            return fail("{}: it is open on another computer, or under another name; close it there first", name);
        // A log can't be created in a folder that is read-only or full.
        if (!readResult && !hasLoggedChanges && status != SQLITE_BUSY)
            return openImmutable(path, std::move(name), "its folder is read-only or full; copy it to go on from here");
        TRY(readResult);
        database.lockLogAgainstRemoval();
    }
    if (!cause.empty())
        TRY(database.makeReadOnly(cause));
    return database;
}

/// Opens the file as immutable, so that SQLite takes no locks and creates no files.
Result<Database> Database::openImmutable(const std::string& path, std::string name, std::string cause)
{
    const auto modifiedAt = modificationTime(path);
    auto database = TRY(connect(immutableUri(path), std::move(name), SQLITE_OPEN_READONLY | SQLITE_OPEN_URI));
    database.m_path = path;
    database.m_immutableModificationTime = modifiedAt;
    database.m_readOnlyCause = std::move(cause);
    return database;
}

Result<> Database::reopenImmutableIfChanged()
{
    const bool isInTransaction = sqlite3_get_autocommit(m_connection.get()) == 0;
    if (m_immutableModificationTime && !isInTransaction && m_immutableModificationTime != modificationTime(m_path))
        *this = TRY(openImmutable(m_path, m_name, m_readOnlyCause));
    return {};
}

Result<Database> Database::openScratch(const std::string& path, std::string name)
{
    auto database = TRY(connect(path, std::move(name), SQLITE_OPEN_READWRITE));
    forbidSharedMemory(database.m_connection.get());
    TRY(database.execute("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF"));
    return database;
}

Result<> Database::chooseJournalMode()
{
    if (isReadOnly())
        return {};
    if (m_disk == Disk::Shared && usesWriteAheadLog()) {
        // The final read makes SQLite release the exclusive lock.
        TRY(execute("PRAGMA journal_mode = DELETE; PRAGMA locking_mode = NORMAL; PRAGMA schema_version"));
    } else if (m_disk == Disk::Local && !usesWriteAheadLog()) {
        // If a reader blocks the change, the file keeps its rollback journal until it is next opened.
        setLockTimeout(journalModeTimeoutMs);
        std::ignore = execute("PRAGMA journal_mode = WAL");
        lockLogAgainstRemoval();
    }
    setLockTimeout(lockTimeoutMs);
    emptyLogAfterCommits();
    return execute("PRAGMA synchronous = FULL");
}

bool Database::usesWriteAheadLog() const
{
    auto* file = mainFileHandle(m_connection.get());
    constexpr char writeAheadLogMode = 2;
    char journalMode = 0;
    return file->pMethods->xRead(file, &journalMode, 1, journalModeOffset) == SQLITE_OK
           && journalMode == writeAheadLogMode;
}

/// SQLite's read lock stops other processes from removing the log. POSIX drops that lock when this process closes any
/// descriptor of the file, so this takes the same lock as an open file description lock, which survives that.
void Database::lockLogAgainstRemoval()
{
    if (m_logLock || m_path.empty() || m_disk == Disk::Shared || !usesWriteAheadLog())
        return;
    if (auto file = Descriptor::open(m_path, O_RDONLY); file && lockReadersRange(*file, F_RDLCK))
        m_logLock = std::move(*file);
}

/// Fails if the file was moved or deleted. With a write-ahead log, SQLite would keep writing and the changes would be
/// lost.
Result<> Database::requireUnmoved()
{
    int hasMoved = 0;
    if (!m_path.empty())
        sqlite3_file_control(m_connection.get(), "main", SQLITE_FCNTL_HAS_MOVED, &hasMoved);
    if (hasMoved != 0)
        return fail("{}: the file has been moved, replaced or deleted since it was opened", m_name);
    return {};
}

} // namespace toroid
