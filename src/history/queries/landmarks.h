// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/file/sqlite.h"

namespace toroid {

enum class Landmark : std::uint8_t {
    /// Anything that a user would notice: not the scheduler's timers, plans and priorities.
    Event,
    Fault,
    Bookmark,
};

enum class Towards : std::uint8_t { Past, Future };

/// The nearest moment with such a thing, other than `from` itself.
Result<std::optional<Time>> findLandmark(Database& database, Landmark landmark, Time from, Towards direction);

} // namespace toroid
