// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/time.h"

namespace toroid {

/// A Local cluster's clock. It follows the system's, but a history can't go backwards: when the system clock has been
/// set back, this one runs on ahead of it, and waits for it whenever the cluster has nothing to time.
class LocalClock {
public:
    struct Reading {
        std::chrono::system_clock::time_point system = std::chrono::system_clock::now();
        std::chrono::steady_clock::time_point steady = std::chrono::steady_clock::now();
    };

    /// `latest` is the end of the history.
    LocalClock(Time latest, Reading reading);

    Time read(Reading reading, bool mayWait);
    /// How far it was ahead of the system clock at the last reading. Usually nothing.
    [[nodiscard]] Seconds lead() const { return std::chrono::ceil<Seconds>(m_time - m_last.system); }

private:
    std::chrono::system_clock::time_point m_time;
    Reading m_last;
};

} // namespace toroid
