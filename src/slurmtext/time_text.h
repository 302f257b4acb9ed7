// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/time.h"

namespace toroid {

/// Slurm's `M`, `M:S`, `H:M:S`, `D-H`, `D-H:M` and `D-H:M:S`, rounded up to minutes. Zero means unlimited.
Result<Seconds> parseTimeLimit(std::string_view text);

/// Seconds, a number with s, m, h, d or w after it, or `[D-]H:M:S`.
Result<Seconds> parseDuration(std::string_view text);

/// An ISO 8601 date or time, local unless it names a zone.
Result<Time> parseIsoTime(std::string_view text);

/// A time of day alone means its next occurrence for a begin time, and today's for a report.
enum class ClockTime : std::uint8_t { Next, Today };

/// ISO 8601, or Slurm's `now+2hours`, `now-1day`, `today`, `tomorrow`, `midnight`, `noon` and `HH:MM[:SS]`.
Result<Time> parseTime(std::string_view text, Time now, ClockTime clockTime = ClockTime::Next);

/// `2018-09-14T09:30:00`, in the local zone.
std::string formatTime(Time time);
std::string formatTimeAs(Time time, const char* strftimeFormat);

/// As squeue prints it: `5:00`, `1:30:00`, `2-00:00:00`.
std::string formatDuration(Seconds duration);

/// As scontrol and sacct print it: `00:05:00`, `2-00:00:00`.
std::string formatPaddedDuration(Seconds duration);

} // namespace toroid
