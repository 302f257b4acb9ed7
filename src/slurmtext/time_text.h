// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/time.h"

namespace toroid {

/// Parses Slurm's `M`, `M:S`, `H:M:S`, `D-H`, `D-H:M` and `D-H:M:S`, and rounds up to minutes. Zero means unlimited.
Result<Seconds> parseTimeLimit(std::string_view text);

/// Parses seconds, a number with s, m, h, d or w after it, or `[D-]H:M:S`.
Result<Seconds> parseDuration(std::string_view text);

/// Parses an ISO 8601 date or time. It is in the local zone unless it has an offset.
Result<Time> parseIsoTime(std::string_view text);

/// Which day a bare time of day refers to: its next occurrence for `--begin`, and today for a report.
enum class DayOfBareTime : std::uint8_t { Next, Today };

/// Parses ISO 8601, or Slurm's `now+2hours`, `now-1day`, `today`, `tomorrow`, `midnight`, `noon` and `HH:MM[:SS]`.
Result<Time> parseTime(std::string_view text, Time now, DayOfBareTime clockTime = DayOfBareTime::Next);

/// Formats a time in the local zone, as in `2018-09-14T09:30:00`.
std::string formatTime(Time time);
std::string formatTimeAs(Time time, const char* strftimeFormat);

/// Formats a duration as squeue does: `5:00`, `1:30:00`, `2-00:00:00`.
std::string formatDuration(Seconds duration);

/// Formats a duration as scontrol and sacct do: `00:05:00`, `2-00:00:00`.
std::string formatPaddedDuration(Seconds duration);
/// Gives at most the two largest units, for a sentence: `45 s`, `12 min`, `3 h 20 min` or `2 d 4 h`.
std::string formatRoughDuration(Seconds duration);

} // namespace toroid
