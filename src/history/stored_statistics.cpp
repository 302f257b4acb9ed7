// SPDX-License-Identifier: GPL-3.0-only
#include "history/stored_statistics.h"

#include "history/codec.h"

namespace toroid {

Result<> writeStatistics(Database& database, const Statistics& statistics)
{
    return database.run("UPDATE cluster SET statistics = ?", Blob{codec::encode(statistics)});
}

Result<std::optional<Statistics>> readStatistics(Database& database)
{
    auto row = TRY(database.prepare("SELECT statistics FROM cluster WHERE statistics IS NOT NULL"));
    if (!TRY(row.step()))
        return std::nullopt;
    return TRY(
        within(database.name() + ": the file is damaged: its statistics", codec::decodeStatistics(row.bytes(0))));
}

} // namespace toroid
