// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/time.h"

namespace toroid {

/// A Local cluster's clock. It follows the system clock but never goes backwards. If the system clock is set back, this
/// clock runs ahead of it, and pauses while the cluster is idle until the system clock has caught up.
class LocalClock {
public:
    /// Both of this computer's clocks. The default is the present.
    struct Reading {
        std::chrono::system_clock::time_point system = std::chrono::system_clock::now();
        std::chrono::steady_clock::time_point steady = std::chrono::steady_clock::now();
    };

    /// `latest` is the end of the history.
    LocalClock(Time latest, Reading reading);

    /// Returns the cluster's time. `mayPause` lets the clock pause if it is ahead.
    Time read(Reading reading, bool mayPause);
    /// How far this clock was ahead of the system clock at the last reading. It is usually 0.
    [[nodiscard]] Seconds lead() const { return std::chrono::ceil<Seconds>(m_time - m_last.system); }

private:
    std::chrono::system_clock::time_point m_time;
    Reading m_last;
};

} // namespace toroid
