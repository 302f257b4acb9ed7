// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/text.h"
#include "history/file/sqlite.h"

#include <mutex>

namespace toroid {

/// An emulated cluster in the state of a history at one moment, with all that came later on its agenda. Any number
/// of forks can be made from it, on any thread.
class ForkPoint {
public:
    enum class Future : std::uint8_t { Kept, Dropped };

    static Result<std::shared_ptr<ForkPoint>> of(Database& source, Time moment, Future future);

    ForkPoint(Database database, TimeSpan span, Words warnings)
        : m_database(std::move(database))
        , m_span(span)
        , m_warnings(std::move(warnings))
    {
    }

    /// From the moment to the end of what the source has recorded.
    [[nodiscard]] TimeSpan span() const { return m_span; }
    /// What could not be taken over as it was.
    [[nodiscard]] const Words& warnings() const { return m_warnings; }
    Result<> copyTo(Database& target);

private:
    std::mutex m_mutex;
    Database m_database;
    TimeSpan m_span;
    Words m_warnings;
};

} // namespace toroid
