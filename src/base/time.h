// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/result.h"

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace toroid {

using Seconds = std::chrono::seconds;
using Time = std::chrono::sys_seconds;

/// Stands for no limit. It is longer than any real duration, yet small enough to add to a Time.
constexpr Seconds unlimited{1'000'000'000'000'000};

/// The longest duration that input may name: a century.
constexpr Seconds longestDuration = std::chrono::days(36'525);

/// The last moment that a clock may show: the end of the year 9999.
constexpr Time endOfTime{Seconds(253'402'300'799)};

constexpr std::int64_t unixSeconds(Time time)
{
    return time.time_since_epoch().count();
}
constexpr Time fromUnixSeconds(std::int64_t seconds)
{
    return Time(Seconds(seconds));
}

/// Returns the first of `origin`, `origin + step`, ... that is not before `time`.
constexpr Time roundedUp(Time time, Seconds step, Time origin)
{
    return origin + (time - origin + step - Seconds(1)) / step * step;
}

struct TimeSpan {
    Time from;
    Time until;

    [[nodiscard]] constexpr Seconds length() const { return until - from; }
    bool operator==(const TimeSpan&) const = default;
};

/// The name of this computer's time zone, as TZ would give it. A zone without a name is described by its POSIX rule.
std::string localZoneName();

} // namespace toroid
