// SPDX-License-Identifier: GPL-3.0-only
#include "history/file/sqlite.h"

#include "base/files.h"
#include "history/file/checksums.h"

#include <algorithm>
#include <sqlite3.h>

namespace toroid {
namespace {

/// The interval is short, so that a waiting writer gets the lock between two commits of a busy one.
constexpr int lockRetryMs = 2;

tl::unexpected<Error> sqliteFailure(std::string_view name, sqlite3* connection)
{
    switch (sqlite3_errcode(connection)) {
    case SQLITE_NOTADB: return fail("{}: not a Toroid file: it is no SQLite database", name);
    case SQLITE_CORRUPT:
    case SQLITE_ERROR: return fail("{}: the file is damaged: {}", name, sqlite3_errmsg(connection));
    case SQLITE_BUSY:
        return fail("{}: another program has kept it locked for {} s", name, Database::lockTimeoutMs / 1000);
    case SQLITE_READONLY: return fail("{}: the file or its folder is read-only", name);
    case SQLITE_CANTOPEN:
    case SQLITE_IOERR:
        if (const int number = sqlite3_system_errno(connection); number != 0)
            return fail("{}: {}", name, systemErrorText(number));
        [[fallthrough]];
    default: return fail("{}: {}", name, sqlite3_errmsg(connection));
    }
}

void waitForLocks(sqlite3* connection, int milliseconds)
{
    const auto retry = [](void* timeout, int tries) {
        if (tries * std::intptr_t{lockRetryMs} >= reinterpret_cast<std::intptr_t>(timeout))
            return 0;
        sqlite3_sleep(lockRetryMs);
        return 1;
    };
    // NOLINTNEXTLINE(performance-no-int-to-ptr): SQLite's way to pass a value
    sqlite3_busy_handler(connection, retry, reinterpret_cast<void*>(std::intptr_t{milliseconds}));
}

/// Moves the write-ahead log into the file, as far as possible without waiting for readers. The file is then complete
/// by itself, and a crash leaves no log that SQLite would apply to a restored backup.
void checkpointAndTruncateLog(sqlite3* connection)
{
    waitForLocks(connection, 0);
    sqlite3_wal_checkpoint_v2(connection, nullptr, SQLITE_CHECKPOINT_TRUNCATE, nullptr, nullptr);
    waitForLocks(connection, Database::lockTimeoutMs);
}

} // namespace

void Statement::Finalize::operator()(sqlite3_stmt* statement) const
{
    sqlite3_finalize(statement);
}

Result<bool> Statement::step()
{
    const int status = sqlite3_step(m_statement.get());
    if (status != SQLITE_ROW && status != SQLITE_DONE)
        return sqliteFailure(m_name, sqlite3_db_handle(m_statement.get()));
    return status == SQLITE_ROW;
}

Result<> Statement::run()
{
    TRY(step());
    return {};
}

bool Statement::isNull(int column) const
{
    return sqlite3_column_type(m_statement.get(), column) == SQLITE_NULL;
}

std::int64_t Statement::integer(int column) const
{
    return sqlite3_column_int64(m_statement.get(), column);
}

std::optional<Time> Statement::optionalTime(int column) const
{
    return isNull(column) ? std::nullopt : std::optional(time(column));
}

std::string_view Statement::bytes(int column) const
{
    const auto* data = static_cast<const char*>(sqlite3_column_blob(m_statement.get(), column));
    return {data, static_cast<std::size_t>(sqlite3_column_bytes(m_statement.get(), column))};
}

void Statement::rewind()
{
    sqlite3_reset(m_statement.get());
    sqlite3_clear_bindings(m_statement.get());
}

void Statement::bind(int parameter, std::int64_t value)
{
    sqlite3_bind_int64(m_statement.get(), parameter, value);
}

void Statement::bind(int parameter, std::string_view text)
{
    sqlite3_bind_text64(m_statement.get(), parameter, text.empty() ? "" : &text.front(), text.size(), SQLITE_STATIC,
                        SQLITE_UTF8);
}

void Statement::bind(int parameter, Blob blob)
{
    sqlite3_bind_blob64(m_statement.get(), parameter, blob.bytes.data(), blob.bytes.size(), SQLITE_STATIC);
}

void Database::Close::operator()(sqlite3* connection) const
{
    // Removing the hook returns its argument, which emptyLogAfterCommits() sets to the connection, and only for a
    // writer.
    const bool isWriter = sqlite3_wal_hook(connection, nullptr, nullptr) == connection;
    // SQLite would empty the log itself only if no other program has the file open.
    if (isWriter)
        checkpointAndTruncateLog(connection);
    sqlite3_close_v2(connection);
}

Result<Database> Database::connect(const std::string& target, std::string name, int flags)
{
    sqlite3* connection = nullptr;
    const int status = sqlite3_open_v2(target.c_str(), &connection, flags | SQLITE_OPEN_NOMUTEX, nullptr);
    Database database(connection, std::move(name));
    if (status != SQLITE_OK || addChecksumFunctions(connection) != SQLITE_OK)
        return sqliteFailure(database.name(), connection);

    database.setLockTimeout(lockTimeoutMs);
    // The file is untrusted, so don't run any trigger, view or function that its schema defines.
    sqlite3_db_config(connection, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, nullptr);
    sqlite3_db_config(connection, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, nullptr);
    sqlite3_db_config(connection, SQLITE_DBCONFIG_ENABLE_VIEW, 0, nullptr);
    return database;
}

void Database::setLockTimeout(int milliseconds)
{
    waitForLocks(m_connection.get(), milliseconds);
}

void Database::emptyLogAfterCommits()
{
    const auto afterCommit = [](void* /*context*/, sqlite3* connection, const char* /*schema*/, int /*pages*/) {
        checkpointAndTruncateLog(connection);
        return SQLITE_OK;
    };
    sqlite3_wal_hook(m_connection.get(), afterCommit, m_connection.get());
}

Result<Database> Database::openInMemory()
{
    return connect(":memory:", "the cluster in memory", SQLITE_OPEN_READWRITE);
}

Result<Database> Database::openTemporary()
{
    return connect("", "a temporary file", SQLITE_OPEN_READWRITE);
}

Result<std::int64_t> Database::dataVersion()
{
    return m_immutableModificationTime ? *m_immutableModificationTime : TRY(integer("PRAGMA data_version")).value_or(0);
}

Result<> Database::checkOnce(std::string_view key, const std::function<Result<>()>& check)
{
    if (std::ranges::find(m_passedChecks, key) == m_passedChecks.end()) {
        TRY(check());
        m_passedChecks.push_back(key);
    }
    return {};
}

Result<> Database::execute(const std::string& sql)
{
    if (sqlite3_exec(m_connection.get(), sql.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK)
        return sqliteFailure(m_name, m_connection.get());
    return {};
}

Result<Statement> Database::prepare(std::string_view sql)
{
    sqlite3_stmt* statement = nullptr;
    if (sqlite3_prepare_v2(m_connection.get(), sql.data(), static_cast<int>(sql.size()), &statement, nullptr)
        != SQLITE_OK)
        return sqliteFailure(m_name, m_connection.get());
    return Statement(statement, m_name);
}

Result<> Database::beginWrite()
{
    if (isReadOnly())
        return fail("{}: {}", m_name, m_readOnlyCause);
    TRY(requireUnmoved());
    TRY(execute("BEGIN IMMEDIATE"));
    lockLogAgainstRemoval();
    return {};
}

Result<> Database::transact(const std::function<Result<>()>& work)
{
    TRY(beginWrite());
    auto workResult = work();
    if (workResult)
        workResult = execute("COMMIT");
    if (!workResult)
        std::ignore = execute("ROLLBACK");
    return workResult;
}

Result<> Database::inspect(const std::function<Result<>()>& work)
{
    TRY(reopenImmutableIfChanged());
    TRY(execute("SAVEPOINT inspection"));
    const auto workResult = work();
    const auto releaseResult = execute("RELEASE inspection");
    return workResult ? releaseResult : workResult;
}

Result<Database> Database::copyIntoMemory()
{
    auto copy = TRY(connect(":memory:", m_name, SQLITE_OPEN_READWRITE));
    TRY(copyTo(copy));
    return copy;
}

Result<> Database::makeReadOnly(std::string cause)
{
    m_readOnlyCause = std::move(cause);
    return execute("PRAGMA query_only = ON");
}

std::int64_t Database::lastRowId() const
{
    return sqlite3_last_insert_rowid(m_connection.get());
}

Result<std::string> Database::toBytes()
{
    sqlite3_int64 size = 0;
    const std::unique_ptr<unsigned char, decltype(&sqlite3_free)> bytes(
        sqlite3_serialize(m_connection.get(), "main", &size, 0), sqlite3_free);
    if (!bytes)
        return fail("a history of {} MiB is too large to be copied in memory", size >> 20);
    return std::string(reinterpret_cast<const char*>(bytes.get()), static_cast<std::size_t>(size));
}

Result<> Database::loadBytes(std::string bytes)
{
    auto source = TRY(openInMemory());
    const int status =
        sqlite3_deserialize(source.m_connection.get(), "main", reinterpret_cast<unsigned char*>(bytes.data()),
                            std::ssize(bytes), std::ssize(bytes), SQLITE_DESERIALIZE_READONLY);
    if (status != SQLITE_OK)
        return fail("{}: {}", m_name, sqlite3_errstr(status));
    return source.copyTo(*this);
}

Result<> Database::copyTo(Database& target)
{
    auto* backup = sqlite3_backup_init(target.m_connection.get(), "main", m_connection.get(), "main");
    const int status = backup != nullptr ? sqlite3_backup_step(backup, -1) : SQLITE_ERROR;
    sqlite3_backup_finish(backup);
    if (status != SQLITE_DONE)
        return fail("{}: {}", target.name(), sqlite3_errstr(status));
    return {};
}

} // namespace toroid
