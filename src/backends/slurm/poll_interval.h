// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/time.h"

#include <algorithm>

namespace toroid {

/// Decides how long to wait between polls of a real cluster.
struct PollInterval {
    static constexpr Seconds defaultInterval{10};
    static constexpr Seconds maxBackOff{300};
    static constexpr int slowdownWhileHidden = 6;

    Seconds interval = defaultInterval;
    /// Whether the window is hidden, which makes polls less frequent.
    bool isHidden = false;
    /// How long the last successful poll took.
    std::chrono::milliseconds took{};
    /// The number of polls that have failed in a row.
    int failures = 0;

    [[nodiscard]] Seconds pause() const
    {
        // Pausing for nine times as long as a poll takes keeps polling to a tenth of the time.
        const Seconds pauseForSlowPoll = std::chrono::floor<Seconds>(9 * took);
        // The pause doubles with each further failure, up to a minute. Six doublings reach that from any interval.
        const Seconds pauseAfterFailure = std::min(interval * (1 << std::clamp(failures - 1, 0, 6)), Seconds(60));
        return std::max(interval, std::min(std::max({pauseForSlowPoll, pauseAfterFailure,
                                                     isHidden ? slowdownWhileHidden * interval : interval}),
                                           maxBackOff));
    }
};

} // namespace toroid
