// SPDX-License-Identifier: GPL-3.0-only
#include "backends/recorded/recorded_backend.h"

#include "history/file/stored_statistics.h"

namespace toroid {

Result<std::unique_ptr<RecordedBackend>> RecordedBackend::open(Database database)
{
    auto backend = std::make_unique<RecordedBackend>(std::move(database));
    TRY(backend->refresh());
    return backend;
}

Result<Statistics> RecordedBackend::statistics()
{
    if (const auto stored = TRY(readStatistics(m_database)))
        return *stored;
    return fail("this history has no timings of its scheduler");
}

Result<> RecordedBackend::refresh()
{
    return m_database.inspect([this]() -> Result<> { return m_replay.seek(TRY(recordedSpan(m_database)).until); });
}

} // namespace toroid
