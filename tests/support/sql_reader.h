// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <sqlite3.h>

#include <memory>
#include <string>

namespace toroid::testing {

/// Reads a Toroid file as another program would, such as `sqlite3 -readonly`.
class SqlReader {
public:
    explicit SqlReader(const std::string& path)
    {
        sqlite3* connection = nullptr;
        sqlite3_open_v2(path.c_str(), &connection, SQLITE_OPEN_READONLY, nullptr);
        m_connection.reset(connection);
    }

    /// Returns the rows as the sqlite3 shell prints them, or the error message.
    std::string query(const std::string& sql)
    {
        std::string rows;
        const auto add = [](void* text, int count, char** values, char** /*names*/) {
            for (int column = 0; column < count; ++column)
                static_cast<std::string*>(text)
                    ->append(values[column] != nullptr ? values[column] : "")
                    .append(column + 1 < count ? "|" : "\n");
            return 0;
        };
        if (sqlite3_exec(m_connection.get(), sql.c_str(), add, &rows, nullptr) != SQLITE_OK)
            rows = sqlite3_errmsg(m_connection.get());
        return rows;
    }

private:
    std::unique_ptr<sqlite3, decltype(&sqlite3_close)> m_connection{nullptr, sqlite3_close};
};

inline std::string query(const std::string& path, const std::string& sql)
{
    return SqlReader(path).query(sql);
}

/// Returns the names of a table's or view's columns, with commas between them.
inline std::string columnsOf(const std::string& path, const std::string& table)
{
    return query(path, "SELECT group_concat('[' || name || ']') FROM pragma_table_info('" + table + "')");
}

} // namespace toroid::testing
