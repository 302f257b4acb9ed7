// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/time.h"

#include <algorithm>

namespace toroid {

/// How long to leave a real cluster alone after a poll.
struct PollInterval {
    static constexpr Seconds usualInterval{10};
    static constexpr Seconds longestBackOff{300};

    Seconds interval = usualInterval;
    bool isHidden = false;
    /// How long the last poll that succeeded took.
    std::chrono::milliseconds took{};
    /// In a row.
    int failures = 0;

    [[nodiscard]] Seconds pause() const
    {
        // Polling takes a tenth of the time at most, and the pause after a failure doubles up to a minute.
        const Seconds slow = std::chrono::floor<Seconds>(9 * took);
        const Seconds retry = std::min(interval * (1 << std::clamp(failures - 1, 0, 6)), Seconds(60));
        return std::max(interval,
                        std::min(std::max({slow, retry, isHidden ? 6 * interval : interval}), longestBackOff));
    }
};

} // namespace toroid
