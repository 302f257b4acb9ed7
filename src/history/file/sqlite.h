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

/// A prepared statement. Values only ever reach SQL as bound parameters.
class Statement {
public:
    /// Rewinds, and binds the values in order. Text must outlive the steps that follow.
    template <class... Values>
    Statement& with(const Values&... values)
    {
        rewind();
        [[maybe_unused]] int parameter = 0; // NOLINT(misc-const-correctness): changed unless there are no values
        (bind(++parameter, values), ...);
        return *this;
    }

    /// Moves to the next row, and says whether there is one.
    Result<bool> step();
    Result<> run();

    [[nodiscard]] bool isNull(int column) const;
    [[nodiscard]] std::int64_t integer(int column) const;
    [[nodiscard]] Time time(int column) const { return fromUnixSeconds(integer(column)); }
    [[nodiscard]] std::optional<Time> optionalTime(int column) const;
    /// Text or a blob, valid until the next step.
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
    /// `unlimited` is NULL.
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
    /// Changes not a byte of the file.
    Read,
    Write,
};

/// SQLite's write-ahead log lets readers and a writer work at once, but needs memory that all of them share. So on a
/// disk that other computers may use too, a file has a rollback journal instead.
enum class Disk : std::uint8_t { Local, Shared };

/// Where a file's header says which journal it has: twice 1 for a rollback journal, or twice 2 for a log.
constexpr int journalKindOffset = 18;

/// Shared, unless the file or folder is on a file system that is known to be local.
Disk diskOf(const std::string& path);

/// One connection. Its errors begin with the name that the user knows the file by.
class Database {
public:
    static constexpr int lockPatienceMs = 20'000;

    /// Never creates the file. One that can't be written opens for reading.
    static Result<Database> open(const std::string& path, std::string name, FileAccess access = FileAccess::Write,
                                 std::optional<Disk> disk = std::nullopt);
    /// For a file that nobody else uses, and that is thrown away after a crash. It may be unlinked while it is open.
    static Result<Database> openScratch(const std::string& path, std::string name);
    static Result<Database> openInMemory();

    /// Gives the file the journal that suits its disk. To be called once the file is known to be Toroid's.
    Result<> chooseJournal();

    [[nodiscard]] const std::string& name() const { return m_name; }
    /// False in memory, and for a scratch file.
    [[nodiscard]] bool isSharedFile() const { return !m_path.empty(); }
    [[nodiscard]] bool isReadOnly() const { return !m_readOnlyCause.empty(); }
    [[nodiscard]] const std::string& readOnlyCause() const { return m_readOnlyCause; }
    /// Changes whenever another connection commits.
    Result<std::int64_t> dataVersion();
    /// Runs `check` unless one with this key has passed on this connection.
    Result<> checkOnce(std::string_view key, const std::function<Result<>()>& check);

    Result<> execute(const std::string& sql);
    Result<Statement> prepare(std::string_view sql);
    /// Takes the write lock, until COMMIT or ROLLBACK is executed.
    Result<> beginWrite();
    /// Takes the write lock, and keeps all that `work` does or none of it.
    Result<> transact(const std::function<Result<>()>& work);
    /// Lets `work` read one version of the file, whatever others write meanwhile.
    Result<> inspect(const std::function<Result<>()>& work);

    /// The first column of the first row; nothing if there is no row, or it is NULL.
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
    /// Under the same name.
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
    static Result<Database> openSnapshot(const std::string& path, std::string name, std::string cause);
    void setPatience(int milliseconds);
    void emptyLogAfterCommits();
    [[nodiscard]] bool usesLog() const;
    void guardLog();
    Result<> requireUnmoved();
    Result<> renewSnapshot();

    std::unique_ptr<sqlite3, Close> m_connection;
    /// After the connection, so that it is closed first: the last connection to close can then remove the log.
    Descriptor m_logGuard;
    std::string m_name;
    /// Empty in memory, and for a scratch file.
    std::string m_path;
    Disk m_disk = Disk::Local;
    std::string m_readOnlyCause;
    /// Set if the file is read without locks: its time of change when it was opened.
    std::optional<std::int64_t> m_snapshotTime;
    std::vector<std::string_view> m_passedChecks;
};

} // namespace toroid
