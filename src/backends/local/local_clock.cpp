// SPDX-License-Identifier: GPL-3.0-only
#include "backends/local/local_clock.h"

#include <algorithm>

namespace toroid {

LocalClock::LocalClock(Time latest, Reading reading)
    : m_time(std::max<std::chrono::system_clock::time_point>(latest, reading.system))
    , m_last(reading)
{
}

Time LocalClock::read(Reading reading, bool mayPause)
{
    if (!mayPause)
        m_time += reading.steady - m_last.steady;
    // The system clock and the steady clock are never read at the same instant, so drop small differences before they
    // add up.
    if (m_time - reading.system < Seconds(1))
        m_time = reading.system;
    m_last = reading;
    // A job's end is recorded as the system time that its supervisor noted, in whole seconds, plus lead(). This time,
    // which dates the job's start, must be rounded the same way.
    return std::chrono::floor<Seconds>(reading.system) + lead();
}

} // namespace toroid
