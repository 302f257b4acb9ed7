// SPDX-License-Identifier: GPL-3.0-only
#include "history/file/checksums.h"

#include <protozero/buffer_string.hpp>
#include <protozero/varint.hpp>

#include <sqlite3.h>
#include <zlib.h>

#include <algorithm>
#include <span>

namespace toroid {
namespace {

/// Computes a CRC-32 over each value's type, followed by its number or by its length and bytes.
std::int64_t checksumOf(std::span<sqlite3_value* const> values)
{
    thread_local std::string bufferedBytes;
    uLong sum = 0;
    const auto addToChecksum = [&](const void* bytes, std::size_t size) {
        sum = crc32_z(sum, static_cast<const Bytef*>(bytes), size);
    };
    bufferedBytes.clear();
    for (auto* value : values) {
        const int type = sqlite3_value_type(value);
        bufferedBytes += static_cast<char>(type);
        if (type == SQLITE_INTEGER) {
            protozero::add_varint_to_buffer(&bufferedBytes, protozero::encode_zigzag64(sqlite3_value_int64(value)));
            continue;
        }
        const auto* bytes = static_cast<const char*>(sqlite3_value_blob(value));
        const auto size = static_cast<std::size_t>(sqlite3_value_bytes(value));
        protozero::add_varint_to_buffer(&bufferedBytes, size);
        // zlib is slow on short pieces, so those are collected and passed to it together.
        constexpr std::size_t minUnbufferedSize = 1024;
        if (size < minUnbufferedSize) {
            bufferedBytes.append(std::string_view(bytes, size));
        } else {
            addToChecksum(bufferedBytes.data(), bufferedBytes.size());
            addToChecksum(bytes, size);
            bufferedBytes.clear();
        }
    }
    addToChecksum(bufferedBytes.data(), bufferedBytes.size());
    return static_cast<std::int64_t>(sum);
}

/// Implements the SQL function checksum(VALUE...).
void checksumFunction(sqlite3_context* context, int count, sqlite3_value** values)
{
    sqlite3_result_int64(context, checksumOf({values, static_cast<std::size_t>(count)}));
}

/// Implements the SQL function intact(TABLE, CHECKSUM, VALUE...), which returns true or raises an error.
void intactFunction(sqlite3_context* context, int count, sqlite3_value** values)
{
    if (count > 2 && sqlite3_value_int64(values[1]) == checksumOf({values + 2, values + count})) {
        sqlite3_result_int(context, 1);
        return;
    }
    const auto* table = count > 0 ? reinterpret_cast<const char*>(sqlite3_value_text(values[0])) : nullptr;
    const auto message = fmt::format("a row of its table {} fails its checksum", table != nullptr ? table : "");
    sqlite3_result_error(context, message.c_str(), -1);
}

/// Compares a table with its index. A damaged index hides rows, whose checksums would then never be verified.
Result<> checkIndex(Database& database, const CheckedTable& table)
{
    const auto totals =
        fmt::format("SELECT count(*), sum({0}), sum(rowid) FROM {1}", table.indexedExpression, table.name);
    const auto sql = fmt::format("SELECT ({0} NOT INDEXED) IS ({0} INDEXED BY {1})", totals, table.index);
    if (TRY(database.integer(sql)) != 1)
        return fail("{}: the file is damaged: its table {} and that table's index differ", database.name(), table.name);
    return {};
}

} // namespace

std::string CheckedTable::replaceStatement(std::string_view key) const
{
    const auto count = std::ranges::count(columns, ',') + 1;
    std::string values = "?1";
    for (int number = 2; number <= count; ++number)
        values += fmt::format(", ?{}", number);
    if (key.empty())
        return fmt::format("REPLACE INTO {0} ({1}, checksum) VALUES ({2}, checksum({2}))", name, columns, values);
    return fmt::format("REPLACE INTO {0} ({1}, checksum, {3}) VALUES ({2}, checksum({2}), ?{4})", name, columns, values,
                       key, count + 1);
}

std::string CheckedTable::checksumUpdate(std::string_view condition) const
{
    return fmt::format("UPDATE {} SET checksum = checksum({}) WHERE {}", name, columns, condition);
}

Result<Statement> CheckedTable::select(Database& database, const Query& query) const
{
    if (!index.empty())
        TRY(database.checkOnce(index, [&] { return checkIndex(database, *this); }));
    // iif() makes SQLite verify the checksum before it tests the filter. With a plain AND, it could test the filter
    // first, or substitute the filter's constants for the row's values.
    return database.prepare(
        fmt::format("SELECT {0} FROM {1} WHERE ({2}) AND iif(intact('{1}', checksum, {3}), {4}, 0) {5}",
                    query.selectList, name, query.range, columns, query.filter, query.orderAndLimit));
}

int addChecksumFunctions(sqlite3* connection)
{
    constexpr int flags = SQLITE_UTF8 | SQLITE_DETERMINISTIC | SQLITE_DIRECTONLY;
    const int status =
        sqlite3_create_function(connection, "checksum", -1, flags, nullptr, checksumFunction, nullptr, nullptr);
    return status != SQLITE_OK
               ? status
               : sqlite3_create_function(connection, "intact", -1, flags, nullptr, intactFunction, nullptr, nullptr);
}

} // namespace toroid
