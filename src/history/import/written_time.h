// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/keywords.h"
#include "base/time.h"

#include <memory>

namespace toroid {

/// Whether `03/04/2019` has its day or its month first.
enum class DateOrder : std::uint8_t { DayFirst, MonthFirst };

constexpr auto dateOrders =
    std::to_array<Keyword<DateOrder>>({{DateOrder::DayFirst, "dmy"}, {DateOrder::MonthFirst, "mdy"}});

/// A time as it is written in a file, which may not say its zone or whether the day or the month comes first.
struct WrittenTime {
    int year = 1970;
    int month = 1;
    int day = 1;
    /// If this is true, `month` and `day` hold the date's first and second numbers, and may have to be swapped.
    bool hasAmbiguousOrder = false;
    /// The time since the date's midnight. A bare number leaves the date at 1970-01-01, and is stored here whole.
    Seconds clock{};
    /// The offset from UTC, if the text gives or implies one.
    std::optional<Seconds> offset;
    /// Set if the text was a bare number, which is read as Unix time.
    std::optional<double> number;

    /// Parses Unix seconds or milliseconds, ISO 8601, `31.07.2019 22:29`, `7/31/19 10:29 PM` or `Wed Jul 31 22:29:13
    /// 2019`.
    static std::optional<WrittenTime> parse(std::string_view text);

    /// Reads the number as a spreadsheet's count of days, if that gives a year from 1990 to 2099.
    [[nodiscard]] std::optional<WrittenTime> asSerialDate() const;

    /// Returns the order of day and month if one of them is above 12, and so must be the day.
    [[nodiscard]] std::optional<DateOrder> impliedOrder() const;
};

class TimeZone {
public:
    /// Loads a zone such as `Europe/Paris` or `UTC`. An empty name means the local zone.
    static Result<TimeZone> named(const std::string& name);

    /// Returns the times that `time` can mean: two in the hour that repeats when daylight saving ends, and none for a
    /// date that doesn't exist.
    [[nodiscard]] std::vector<Time> possibleTimes(const WrittenTime& time, DateOrder order) const;
    [[nodiscard]] const std::string& name() const { return m_name; }

private:
    struct Rules;

    std::shared_ptr<const Rules> m_rules;
    std::string m_name;
};

} // namespace toroid
