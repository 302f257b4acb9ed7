// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/keywords.h"
#include "base/time.h"

#include <memory>

namespace toroid {

/// What `03/04/2019` means.
enum class DateOrder : std::uint8_t { DayFirst, MonthFirst };

constexpr auto dateOrders =
    std::to_array<Keyword<DateOrder>>({{DateOrder::DayFirst, "dmy"}, {DateOrder::MonthFirst, "mdy"}});

/// A time as a file spells it, which may leave its zone and the order of its date open.
struct WrittenTime {
    int year = 1970;
    int month = 1;
    int day = 1;
    /// `month` and `day` are only the first and second numbers.
    bool isOrderOpen = false;
    Seconds clock{};
    std::optional<Seconds> offset;
    /// If it is only a number, which is taken for Unix time.
    std::optional<double> number;

    /// Unix seconds or milliseconds, ISO 8601, `31.07.2019 22:29`, `7/31/19 10:29 PM`, `Wed Jul 31 22:29:13 2019`.
    static std::optional<WrittenTime> parse(std::string_view text);

    /// The number as a spreadsheet's count of days, if that gives a year from 1990 to 2099.
    [[nodiscard]] std::optional<WrittenTime> asSerialDate() const;

    /// The order that its own numbers force.
    [[nodiscard]] std::optional<DateOrder> evidentOrder() const;
};

class TimeZone {
public:
    /// Such as `Europe/Paris` or `UTC`; empty for this computer's.
    static Result<TimeZone> named(const std::string& name);

    /// Two moments for the hour that a change of the clocks repeats, and none for a date that doesn't exist.
    [[nodiscard]] std::vector<Time> readingsOf(const WrittenTime& time, DateOrder order) const;
    [[nodiscard]] const std::string& name() const { return m_name; }

private:
    struct Rules;

    std::shared_ptr<const Rules> m_rules;
    std::string m_name;
};

} // namespace toroid
