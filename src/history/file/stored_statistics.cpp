// SPDX-License-Identifier: GPL-3.0-only
#include "history/file/stored_statistics.h"

#include "history/codec/codec.h"

namespace toroid {

Result<> writeStatistics(Database& database, const Statistics& statistics)
{
    // Skip the write if nothing has changed, so that a refused command leaves the file's bytes untouched.
    return database.run("UPDATE cluster SET statistics = ?1 WHERE statistics IS NOT ?1",
                        Blob{codec::encode(statistics)});
}

Result<std::optional<Statistics>> readStatistics(Database& database)
{
    auto row = TRY(database.prepare("SELECT statistics FROM cluster WHERE statistics IS NOT NULL"));
    if (!TRY(row.step()))
        return std::nullopt;
    return TRY(withErrorContext(database.name() + ": the file is damaged: its statistics",
                                codec::decodeStatistics(row.bytes(0))));
}

} // namespace toroid
