// SPDX-License-Identifier: GPL-3.0-only
#include "history/import/written_time.h"

#include "history/import/table_text.h"

#include <absl/time/time.h>

#include <algorithm>
#include <cmath>

namespace toroid {
namespace {

using namespace std::chrono_literals;

constexpr auto months = std::to_array<std::string_view>({"january", "february", "march", "april", "may", "june", "july",
                                                         "august", "september", "october", "november", "december"});
constexpr auto weekdays =
    std::to_array<std::string_view>({"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"});

constexpr bool isLetter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/// Parses the parts of a date and time in whatever order they come.
class TimeScanner {
public:
    explicit TimeScanner(std::string_view text)
        : m_remainingText(text)
    {
    }

    std::optional<WrittenTime> scan()
    {
        while (!m_remainingText.empty()) {
            if (!takePart())
                return std::nullopt;
        }
        return assignDate() ? std::optional(m_time) : std::nullopt;
    }

private:
    std::string_view takeWhile(bool (*predicate)(char))
    {
        const auto prefix =
            m_remainingText.substr(0, std::ranges::find_if_not(m_remainingText, predicate) - m_remainingText.begin());
        m_remainingText.remove_prefix(prefix.size());
        return prefix;
    }

    bool skipOneOf(std::string_view choices)
    {
        const bool isAtFront = m_remainingText.find_first_of(choices) == 0;
        m_remainingText.remove_prefix(isAtFront ? 1 : 0);
        return isAtFront;
    }

    static int parseDigits(std::string_view digits)
    {
        return digits.size() <= 4 ? static_cast<int>(parseInteger(digits).value_or(-1)) : -1;
    }

    bool takePart()
    {
        if (isLetter(m_remainingText.front()))
            return takeWord(takeWhile(isLetter));
        if (m_hasClock && m_remainingText.find_first_of("+-") == 0)
            return takeOffset();
        if (!isDigit(m_remainingText.front())) {
            m_hasDots = m_hasDots || m_remainingText.starts_with('.');
            return skipOneOf(" ,./-");
        }
        const auto digits = takeWhile(isDigit);
        if (skipOneOf(":"))
            return takeClock(parseDigits(digits));
        m_dateNumbers.push_back(digits);
        return parseDigits(digits) >= 0;
    }

    bool takeClock(int hours)
    {
        const int minutes = parseDigits(takeWhile(isDigit));
        const int seconds = skipOneOf(":") ? parseDigits(takeWhile(isDigit)) : 0;
        if (skipOneOf(".,"))
            takeWhile(isDigit);
        m_time.clock = hours * 1h + minutes * 1min + seconds * 1s;
        return !std::exchange(m_hasClock, true) && std::min({hours, minutes, seconds}) >= 0 && hours < 24
               && minutes < 60 && seconds <= 60;
    }

    bool takeOffset()
    {
        constexpr int maxOffsetHours = 14;
        const int sign = m_remainingText.starts_with('-') ? -1 : 1;
        m_remainingText.remove_prefix(1);
        const auto digits = takeWhile(isDigit);
        const int hours = parseDigits(digits.substr(0, 2));
        const int minutes = skipOneOf(":")      ? parseDigits(takeWhile(isDigit))
                            : digits.size() > 2 ? parseDigits(digits.substr(2))
                                                : 0;
        m_time.offset = sign * (hours * 1h + minutes * 1min);
        return std::min(hours, minutes) >= 0 && hours <= maxOffsetHours && minutes < 60;
    }

    bool takeWord(std::string_view text)
    {
        const auto word = lowered(text);
        const auto isShortFor = [&](std::string_view name) { return abbreviates(word, name, 3); };
        if (const auto* month = std::ranges::find_if(months, isShortFor); month != months.end())
            m_namedMonth = static_cast<int>(month - months.begin()) + 1;
        else if (word == "z" || word == "utc" || word == "gmt")
            m_time.offset = 0s;
        else if (word == "am" || word == "pm")
            m_time.clock = m_time.clock % 12h + (word == "pm" ? 12h : 0h);
        else
            return word == "t" || std::ranges::any_of(weekdays, isShortFor);
        return true;
    }

    bool assignDate()
    {
        if (m_dateNumbers.size() != (m_namedMonth > 0 ? 2U : 3U))
            return false;
        const bool isYearFirst = m_dateNumbers.front().size() == 4;
        const auto year = isYearFirst ? m_dateNumbers.front() : m_dateNumbers.back();
        m_time.year = parseDigits(year) + (year.size() > 2 ? 0 : parseDigits(year) < 70 ? 2000 : 1900);
        m_time.month = m_namedMonth > 0 ? m_namedMonth : parseDigits(m_dateNumbers[1]);
        m_time.day = parseDigits(isYearFirst ? m_dateNumbers.back() : m_dateNumbers.front());
        // A date with dots, such as 03.04.2019, always has its day first.
        m_time.hasAmbiguousOrder = m_namedMonth == 0 && !isYearFirst && !m_hasDots;
        if (m_time.hasAmbiguousOrder)
            std::swap(m_time.month, m_time.day);
        const auto [lesser, greater] = std::minmax(m_time.month, m_time.day);
        return m_time.year >= 1970 && m_time.year < 9000 && lesser >= 1 && greater <= 31
               && (m_time.hasAmbiguousOrder ? lesser : m_time.month) <= 12;
    }

    std::string_view m_remainingText;
    WrittenTime m_time;
    std::vector<std::string_view> m_dateNumbers;
    int m_namedMonth = 0;
    bool m_hasClock = false;
    bool m_hasDots = false;
};

} // namespace

std::optional<WrittenTime> WrittenTime::parse(std::string_view text)
{
    const auto number = parseDecimalOrComma(text);
    if (!number)
        return TimeScanner(text).scan();
    // A number this large is taken as milliseconds, because as seconds it would be after the year 5000.
    constexpr double minMilliseconds = 1e11;
    const double seconds = *number >= minMilliseconds ? *number / 1000 : *number;
    if (seconds < 0 || seconds >= minMilliseconds)
        return std::nullopt;
    return WrittenTime{.clock = Seconds(static_cast<std::int64_t>(seconds)), .offset = 0s, .number = number};
}

std::optional<WrittenTime> WrittenTime::asSerialDate() const
{
    // These are the serial dates of 1 January in each year.
    constexpr double firstOf1970 = 25'569;
    constexpr double firstOf1990 = 32'874;
    constexpr double firstOf2100 = 73'051;
    if (!number || *number < firstOf1990 || *number >= firstOf2100)
        return std::nullopt;
    return WrittenTime{.clock = Seconds(std::llround((*number - firstOf1970) * 86'400))};
}

std::optional<DateOrder> WrittenTime::impliedOrder() const
{
    if (!hasAmbiguousOrder || std::max(month, day) <= 12)
        return std::nullopt;
    return month > 12 ? DateOrder::DayFirst : DateOrder::MonthFirst;
}

struct TimeZone::Rules {
    absl::TimeZone zone;
};

Result<TimeZone> TimeZone::named(const std::string& name)
{
    Rules rules;
    TimeZone zone;
    zone.m_name = name.empty() ? localZoneName() : name;
    if (!absl::LoadTimeZone(zone.m_name, &rules.zone)) {
        if (!name.empty())
            return fail("there is no time zone '{}'; give one such as Europe/Paris or UTC", excerpt(name));
        // The local zone may be a file without a name. Abseil reads that, and otherwise falls back to UTC.
        rules.zone = absl::LocalTimeZone();
        zone.m_name = rules.zone.name();
    }
    zone.m_rules = std::make_shared<const Rules>(rules);
    return zone;
}

std::vector<Time> TimeZone::possibleTimes(const WrittenTime& time, DateOrder order) const
{
    const bool swapsDayAndMonth = time.hasAmbiguousOrder && order == DateOrder::DayFirst;
    const auto date = std::chrono::year(time.year) / (swapsDayAndMonth ? time.day : time.month)
                      / (swapsDayAndMonth ? time.month : time.day);
    if (!date.ok())
        return {};
    const Time asIfUtc = std::chrono::sys_days(date) + time.clock;
    if (time.offset)
        return {std::max(Time(), asIfUtc - *time.offset)};
    const auto zoneLookup = m_rules->zone.At(absl::CivilSecond(1970) + unixSeconds(asIfUtc));
    const auto first = fromUnixSeconds(absl::ToUnixSeconds(zoneLookup.pre));
    if (zoneLookup.kind == absl::TimeZone::TimeInfo::REPEATED)
        return {first, fromUnixSeconds(absl::ToUnixSeconds(zoneLookup.post))};
    return {std::max(Time(), first)};
}

} // namespace toroid
