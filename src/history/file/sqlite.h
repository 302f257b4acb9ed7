// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/descriptor.h"
#include "base/time.h"

#include <functional>
#include <memory>

struct sqlite3;
struct sqlite3_stmt;

namespace toroid {

struct Blob {
    std::string_view bytes;
};

/// A prepared statement. Always pass values as bound parameters, never inside the SQL text.
class Statement {
public:
    /// Resets the statement and binds the values in order. Bound text must stay alive until the last step().
    template <class... Values>
    Statement& with(const Values&... values)
    {
        rewind();
        [[maybe_unused]] int parameter = 0; // NOLINT(misc-const-correctness): changed unless there are no values
        (bind(++parameter, values), ...);
        return *this;
    }

    /// Moves to the next row, and returns false if there is none.
    Result<bool> step();
    Result<> run();

    [[nodiscard]] bool isNull(int column) const;
    [[nodiscard]] std::int64_t integer(int column) const;
    [[nodiscard]] Time time(int column) const { return fromUnixSeconds(integer(column)); }
    [[nodiscard]] std::optional<Time> optionalTime(int column) const;
    /// Returns a text or blob column. The view is valid until the next step().
    [[nodiscard]] std::string_view bytes(int column) const;

private:
    friend class Database;
    struct Finalize {
        void operator()(sqlite3_stmt* statement) const;
    };

    Statement(sqlite3_stmt* statement, std::string name)
        : m_statement(statement)
        , m_name(std::move(name))
    {
    }

    void rewind();
    void bind(int parameter, std::int64_t value);
    void bind(int parameter, std::string_view text);
    void bind(int parameter, Blob blob);
    void bind(int parameter, Time time) { bind(parameter, unixSeconds(time)); }
    /// An unlimited duration is stored as NULL.
    void bind(int parameter, Seconds duration)
    {
        if (duration < unlimited)
            bind(parameter, duration.count());
    }

    /// Parameters left unbound are NULL.
    template <class T>
    void bind(int parameter, const std::optional<T>& value)
    {
        if (value)
            bind(parameter, *value);
    }

    std::unique_ptr<sqlite3_stmt, Finalize> m_statement;
    std::string m_name;
};

enum class FileAccess : std::uint8_t {
    /// The file is never modified.
    Read,
    Write,
};

/// SQLite's write-ahead log lets readers and a writer work at the same time, but it needs shared memory. A file on a
/// disk that other computers may use therefore gets a rollback journal instead.
enum class Disk : std::uint8_t { Local, Shared };

/// The offset of the two header bytes that give the journal mode: both are 1 for a rollback journal, and 2 for a
/// write-ahead log.
constexpr int journalModeOffset = 18;

/// Returns Local only if the path is on a type of file system that is known to be local.
Disk detectDiskKind(const std::string& path);

/// An SQLite connection. Its error messages begin with the file name as the user gave it.
class Database {
public:
    static constexpr int lockTimeoutMs = 20'000;

    /// Opens an existing file. A file that isn't writable is opened read-only.
    static Result<Database> open(const std::string& path, std::string name, FileAccess access = FileAccess::Write,
                                 std::optional<Disk> disk = std::nullopt);
    /// Opens a private file without crash safety. The file may be unlinked while it is open.
    static Result<Database> openScratch(const std::string& path, std::string name);
    static Result<Database> openInMemory();
    /// Opens a private database that SQLite moves to a file without a name when it outgrows the cache.
    static Result<Database> openTemporary();

    /// Sets the journal mode that suits the disk. Call this only once the file is known to be a Toroid file.
    Result<> chooseJournalMode();

    [[nodiscard]] const std::string& name() const { return m_name; }
    /// Whether other processes can open the database. They can't open one in memory, or a scratch file.
    [[nodiscard]] bool isOpenToOtherProcesses() const { return !m_path.empty(); }
    [[nodiscard]] bool isReadOnly() const { return !m_readOnlyCause.empty(); }
    [[nodiscard]] const std::string& readOnlyCause() const { return m_readOnlyCause; }
    /// Returns a number that changes whenever another connection commits.
    Result<std::int64_t> dataVersion();
    /// Runs `check`, unless a check with this key has already passed on this connection.
    Result<> checkOnce(std::string_view key, const std::function<Result<>()>& check);

    Result<> execute(const std::string& sql);
    Result<Statement> prepare(std::string_view sql);
    /// Starts a write transaction. The caller must execute COMMIT or ROLLBACK.
    Result<> beginWrite();
    /// Runs `work` in a write transaction, which is rolled back if it fails.
    Result<> transact(const std::function<Result<>()>& work);
    /// Runs `work` in a read transaction, so that it doesn't see concurrent writes.
    Result<> inspect(const std::function<Result<>()>& work);

    /// Returns the first column of the first row, or nothing if there is no row or the value is NULL.
    template <class... Values>
    Result<std::optional<std::int64_t>> integer(std::string_view sql, const Values&... values)
    {
        auto query = TRY(prepare(sql));
        const bool found = TRY(query.with(values...).step());
        return found && !query.isNull(0) ? std::optional(query.integer(0)) : std::nullopt;
    }

    template <class... Values>
    Result<> run(std::string_view sql, const Values&... values)
    {
        return TRY(prepare(sql)).with(values...).run();
    }

    [[nodiscard]] std::int64_t lastRowId() const;
    Result<> copyTo(Database& target);
    /// Returns what a file of this database would hold, for file systems on which SQLite can't lock.
    Result<std::string> toBytes();
    /// Replaces the whole database by what toBytes() returned.
    Result<> loadBytes(std::string bytes);
    /// Returns an in-memory copy with the same name().
    Result<Database> copyIntoMemory();
    Result<> makeReadOnly(std::string cause);

private:
    struct Close {
        void operator()(sqlite3* connection) const;
    };

    Database(sqlite3* connection, std::string name)
        : m_connection(connection)
        , m_name(std::move(name))
    {
    }

    static Result<Database> connect(const std::string& target, std::string name, int flags);
    static Result<Database> openImmutable(const std::string& path, std::string name, std::string cause);
    void setLockTimeout(int milliseconds);
    void emptyLogAfterCommits();
    [[nodiscard]] bool usesWriteAheadLog() const;
    void lockLogAgainstRemoval();
    Result<> requireUnmoved();
    Result<> reopenImmutableIfChanged();

    std::unique_ptr<sqlite3, Close> m_connection;
    /// Holds the read lock with which lockLogAgainstRemoval() protects the write-ahead log. It is declared after the
    /// connection so that it closes first, which lets the last connection remove the log.
    Descriptor m_logLock;
    std::string m_name;
    /// The path is empty for an in-memory database or a scratch file.
    std::string m_path;
    Disk m_disk = Disk::Local;
    std::string m_readOnlyCause;
    /// If openImmutable() opened the file, so that it is read without locks, this is its modification time when it was
    /// opened.
    std::optional<std::int64_t> m_immutableModificationTime;
    std::vector<std::string_view> m_passedChecks;
};

} // namespace toroid
