// SPDX-License-Identifier: GPL-3.0-only
#include "slurmtext/time_text.h"

#include "base/text.h"
#include "slurmtext/local_calendar.h"
#include "slurmtext/units.h"

#include <algorithm>
#include <array>
#include <ctime>

namespace toroid {
namespace {

using namespace std::chrono_literals;
using std::chrono::days;

std::optional<Seconds> parseMultipleOfUnit(std::string_view digits, Seconds unit)
{
    const auto count = parseInteger(digits);
    if (!count || !isDigit(digits.front()) || *count > longestDuration / unit)
        return std::nullopt;
    return *count * unit;
}

/// Adds up `a:b:c`. The first part counts in `unit`, and each further part in a sixtieth of the previous one's unit.
std::optional<Seconds> sumClockParts(std::string_view text, Seconds unit)
{
    Seconds total{};
    for (const auto part : split(text, ':')) {
        const auto value = unit > 0s ? parseMultipleOfUnit(part, unit) : std::nullopt;
        if (!value)
            return std::nullopt;
        total += *value;
        unit /= 60;
    }
    return total;
}

std::optional<Seconds> parseSlurmDuration(std::string_view text)
{
    const auto dash = text.find('-');
    if (dash == std::string_view::npos)
        return sumClockParts(text, std::ranges::count(text, ':') == 2 ? 1h : 1min);
    const auto wholeDays = parseMultipleOfUnit(text.substr(0, dash), days(1));
    const auto rest = sumClockParts(text.substr(dash + 1), 1h);
    return wholeDays && rest ? std::optional(*wholeDays + *rest) : std::nullopt;
}

std::optional<Seconds> parseDurationWithUnit(std::string_view text)
{
    constexpr std::array<std::pair<std::string_view, Seconds>, 5> units{
        {{"seconds", 1s}, {"minutes", 1min}, {"hours", 1h}, {"days", days(1)}, {"weeks", days(7)}}};
    const auto digits = text.substr(0, text.find_first_not_of("0123456789"));
    // An empty suffix abbreviates the first unit, so a bare number is seconds.
    for (const auto& [name, unit] : units) {
        if (abbreviates(text.substr(digits.size()), name, 0))
            return parseMultipleOfUnit(digits, unit);
    }
    return std::nullopt;
}

Time atTimeOfDay(Time day, int daysLater, Seconds timeOfDay)
{
    auto calendar = toLocalCalendar(day);
    calendar.tm_mday += daysLater;
    calendar.tm_hour = static_cast<int>(timeOfDay / 1h);
    calendar.tm_min = static_cast<int>(timeOfDay % 1h / 1min);
    calendar.tm_sec = static_cast<int>(timeOfDay % 1min / 1s);
    return fromLocalCalendar(calendar);
}

/// Reads `format` from the front of `text`. If it doesn't match, `text` and `calendar` stay unchanged.
bool consumeTimeFormat(const char*& text, const char* format, std::tm& calendar)
{
    std::tm parsedCalendar = calendar;
    const char* rest = strptime(text, format, &parsedCalendar);
    if (rest != nullptr) {
        text = rest;
        calendar = parsedCalendar;
    }
    return rest != nullptr;
}

std::optional<Seconds> parseTimeOfDay(const std::string& word)
{
    if (word == "midnight")
        return 0s;
    if (word == "noon")
        return 12h;
    if (word == "elevenses" || word == "fika" || word == "teatime")
        return word == "elevenses" ? 11h : word == "fika" ? 15h : 16h;
    if (word.ends_with("am") || word.ends_with("pm")) {
        const auto clock = word.substr(0, word.size() - 2);
        const auto time = !clock.empty() && isDigit(clock.back()) ? parseTimeOfDay(clock) : std::nullopt;
        if (!time || *time >= 13h)
            return std::nullopt;
        return *time % 12h + (word.ends_with("pm") ? 12h : 0h);
    }
    std::tm calendar{};
    const char* rest = word.c_str();
    if (!(consumeTimeFormat(rest, "%H:%M:%S", calendar) || consumeTimeFormat(rest, "%H:%M", calendar)) || *rest != 0)
        return std::nullopt;
    return calendar.tm_hour * 1h + calendar.tm_min * 1min + calendar.tm_sec * 1s;
}

/// Parses `MMDD[YY]`, `MM/DD[/YY]` or `MM.DD[.YY]`, with an optional `-HH:MM[:SS]`. Without a year, `Next` takes the
/// date's next occurrence, and `Today` its last.
std::optional<Time> parseMonthAndDay(const std::string& word, Time now, DayOfBareTime clockTime)
{
    const auto dash = word.find('-');
    auto digits = word.substr(0, dash);
    std::erase_if(digits, [](char c) { return c == '/' || c == '.'; });
    const auto timeOfDay = dash == std::string::npos ? 0s : parseTimeOfDay(word.substr(dash + 1));
    if (!timeOfDay || (digits.size() != 4 && digits.size() != 6) || !std::ranges::all_of(digits, isDigit))
        return std::nullopt;
    const auto inYear = [&](std::int64_t year) -> std::optional<Time> {
        const auto day = parseIsoTime(fmt::format("{}-{}-{}", year, digits.substr(0, 2), digits.substr(2, 2)));
        return day ? std::optional(atTimeOfDay(*day, 0, *timeOfDay)) : std::nullopt;
    };
    if (digits.size() == 6)
        return inYear(2000 + parseInteger(digits.substr(4)).value_or(0));
    const int year = toLocalCalendar(now).tm_year + 1900;
    const auto time = inYear(year);
    if (clockTime == DayOfBareTime::Next)
        return time && *time < atTimeOfDay(now, 0, 0s) ? inYear(year + 1) : time;
    return time && *time >= atTimeOfDay(now, 1, 0s) ? inYear(year - 1) : time;
}

} // namespace

Result<Seconds> parseTimeLimit(std::string_view text)
{
    if (meansUnlimited(text) || text == "-1")
        return unlimited;
    const auto limit = parseSlurmDuration(text);
    if (!limit)
        return fail("'{}' is not minutes, H:M:S, D-H:M:S or UNLIMITED", excerpt(text));
    return *limit == 0s ? unlimited : Seconds(std::chrono::ceil<std::chrono::minutes>(*limit));
}

Result<Seconds> parseDuration(std::string_view text)
{
    const auto duration =
        text.find(':') == std::string_view::npos ? parseDurationWithUnit(text) : parseSlurmDuration(text);
    if (!duration)
        return fail("'{}' is not a duration such as 90, 10m, 2h, 1d or 1:30:00, of a century at most", excerpt(text));
    return *duration;
}

Result<Time> parseIsoTime(std::string_view text)
{
    const std::string nullTerminatedText(text);
    const char* rest = nullTerminatedText.c_str();
    std::tm calendar{};
    const bool hasDate = consumeTimeFormat(rest, "%Y-%m-%d", calendar);
    for (const char* format : {"T%H:%M:%S", "T%H:%M", " %H:%M:%S", " %H:%M"}) {
        if (consumeTimeFormat(rest, format, calendar))
            break;
    }
    // Fractions of a second are skipped.
    if (*rest == '.') {
        while (isDigit(*++rest)) {}
    }
    const bool hasZone = consumeTimeFormat(rest, "%z", calendar);

    const auto date = std::chrono::year(calendar.tm_year + 1900) / (calendar.tm_mon + 1) / calendar.tm_mday;
    const bool isBefore1900 = calendar.tm_year < 0;
    if (!hasDate || *rest != 0 || !date.ok() || isBefore1900)
        return fail("'{}' is not a time such as 2018-09-14T09:30:00", excerpt(text));
    const Seconds zoneOffset(calendar.tm_gmtoff);
    return hasZone ? fromUnixSeconds(timegm(&calendar)) - zoneOffset : fromLocalCalendar(calendar);
}

Result<Time> parseTime(std::string_view text, Time now, DayOfBareTime clockTime)
{
    const auto word = lowered(text);
    if (word == "now")
        return now;
    if (word.starts_with("now+") || word.starts_with("now-")) {
        const auto offset = TRY(parseDuration(word.substr(4)));
        return word[3] == '+' ? now + offset : now - offset;
    }
    if (word == "today" || word == "tomorrow")
        return atTimeOfDay(now, word == "today" ? 0 : 1, 0s);
    if (const auto timeOfDay = parseTimeOfDay(word)) {
        const auto today = atTimeOfDay(now, 0, *timeOfDay);
        return today < now && clockTime == DayOfBareTime::Next ? atTimeOfDay(now, 1, *timeOfDay) : today;
    }
    if (const auto time = parseMonthAndDay(word, now, clockTime))
        return *time;
    return parseIsoTime(text);
}

std::string formatTime(Time time)
{
    return formatTimeAs(time, "%Y-%m-%dT%H:%M:%S");
}

std::string formatTimeAs(Time time, const char* strftimeFormat)
{
    const auto calendar = toLocalCalendar(time);
    std::array<char, 128> text{};
    return {text.data(), std::strftime(text.data(), text.size(), strftimeFormat, &calendar)};
}

std::string formatDuration(Seconds duration)
{
    if (duration >= days(1))
        return formatPaddedDuration(duration);
    if (duration >= 1h)
        return fmt::format("{}:{:02}:{:02}", duration / 1h, duration % 1h / 1min, duration % 1min / 1s);
    return fmt::format("{}:{:02}", duration / 1min, duration % 1min / 1s);
}

std::string formatRoughDuration(Seconds duration)
{
    const auto withRest = [](auto count, const char* unit, auto rest, const char* smallerUnit) {
        return rest > 0 ? fmt::format("{} {} {} {}", count, unit, rest, smallerUnit)
                        : fmt::format("{} {}", count, unit);
    };
    const auto minutes = duration.count() / 60;
    if (minutes < 60)
        return minutes > 0 ? fmt::format("{} min", minutes) : fmt::format("{} s", duration.count());
    const auto hours = minutes / 60;
    return hours < 24 ? withRest(hours, "h", minutes % 60, "min") : withRest(hours / 24, "d", hours % 24, "h");
}

std::string formatPaddedDuration(Seconds duration)
{
    if (duration >= unlimited)
        return "UNLIMITED";
    const auto clockText =
        fmt::format("{:02}:{:02}:{:02}", duration % days(1) / 1h, duration % 1h / 1min, duration % 1min / 1s);
    return duration >= days(1) ? fmt::format("{}-{}", duration / days(1), clockText) : clockText;
}

} // namespace toroid
