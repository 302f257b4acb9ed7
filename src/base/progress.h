// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/result.h"

#include <functional>

namespace toroid {

/// Lets a long operation report its progress and find out that it was cancelled.
struct Progress {
    /// Is called often with the fraction done, from 0 to 1, and returns false to cancel. May be empty.
    std::function<bool(double)> listener;

    Result<> report(double fraction) const { return !listener || listener(fraction) ? Result<>() : fail("cancelled"); }

    /// Returns the Progress for one phase: its 0 to 1 is reported as `from` to `to` of the whole.
    [[nodiscard]] Progress part(double from, double to) const
    {
        return {
            [whole = listener, from, to](double fraction) { return !whole || whole(from + fraction * (to - from)); }};
    }
};

} // namespace toroid
