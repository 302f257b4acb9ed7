// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/text.h"
#include "history/file/sqlite.h"

#include <mutex>

namespace toroid {

/// A history's state at one moment, as an emulated cluster whose future inputs are the history's later commands. Any
/// number of forks can be made from it, on any thread.
class ForkPoint {
public:
    /// Says whether forks replay the commands that came after their moment.
    enum class Future : std::uint8_t { Kept, Dropped };

    static Result<std::shared_ptr<ForkPoint>> of(Database& source, Time moment, Future future);

    ForkPoint(Database database, TimeSpan span, Words warnings)
        : m_database(std::move(database))
        , m_span(span)
        , m_warnings(std::move(warnings))
    {
    }

    /// The time from the fork's moment to the end of the source history.
    [[nodiscard]] TimeSpan span() const { return m_span; }
    /// Describes what could not be carried over exactly.
    [[nodiscard]] const Words& warnings() const { return m_warnings; }
    Result<> copyTo(Database& target);

private:
    std::mutex m_mutex;
    Database m_database;
    TimeSpan m_span;
    Words m_warnings;
};

} // namespace toroid
