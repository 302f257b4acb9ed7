// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/result.h"

#include <functional>

namespace toroid {

/// How long work tells how far it has come, and learns that it is no longer wanted.
struct Progress {
    /// Hears a share from 0 to 1, often, and returns false to cancel. May be empty.
    std::function<bool(double)> listener;

    Result<> report(double share) const { return !listener || listener(share) ? Result<>() : fail("cancelled"); }

    /// For a part of the work, which counts from 0 to 1 itself.
    [[nodiscard]] Progress part(double from, double to) const
    {
        return {[whole = listener, from, to](double share) { return !whole || whole(from + share * (to - from)); }};
    }
};

} // namespace toroid
