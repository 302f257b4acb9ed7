// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/file/sqlite.h"

namespace toroid {

enum class JumpTarget : std::uint8_t {
    /// Any event that a user would notice, which excludes the scheduler's timers, plans and priorities.
    Event,
    Fault,
    Bookmark,
};

enum class TimeDirection : std::uint8_t { Past, Future };

/// Returns the time of the nearest target before or after `from`, but never `from` itself.
Result<std::optional<Time>> findJumpTarget(Database& database, JumpTarget target, Time from, TimeDirection direction);

} // namespace toroid
