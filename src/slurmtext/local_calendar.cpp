// SPDX-License-Identifier: GPL-3.0-only
#include "slurmtext/local_calendar.h"

namespace toroid {

// Local time goes through the C library, because TZ may hold a POSIX rule, which Abseil's time zones can't read.

std::tm toLocalCalendar(Time time)
{
    const std::time_t seconds = unixSeconds(time);
    std::tm calendar{};
    localtime_r(&seconds, &calendar);
    return calendar;
}

Time fromLocalCalendar(std::tm calendar)
{
    calendar.tm_isdst = -1;
    return fromUnixSeconds(std::mktime(&calendar));
}

} // namespace toroid
