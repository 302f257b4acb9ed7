// SPDX-License-Identifier: GPL-3.0-only
#include "commands/core/report.h"

#include "slurmtext/units.h"

#include <utility>

namespace toroid {
namespace {

constexpr int maxColumnWidth = 10'000;
constexpr int defaultWidth = 20;

/// Reads `[.][WIDTH]` from the front of `text`.
Result<> takeWidthAndAlignment(std::string_view& text, LineFormat::Column& column)
{
    column.alignRight = text.starts_with('.');
    text.remove_prefix(column.alignRight ? 1 : 0);
    const auto digits = text.substr(0, text.find_first_not_of("0123456789"));
    column.width = digits.empty() ? 0 : std::min(TRY(parseCount(digits)), maxColumnWidth);
    text.remove_prefix(digits.size());
    return {};
}

Result<std::size_t> fieldWithLetter(std::string_view text, std::span<const FieldName> fields)
{
    const auto field = std::ranges::find(fields, text.empty() ? '%' : text.front(), &FieldName::letter);
    if (field == fields.end())
        return failBecause("Invalid format specification", "there is no field '{}'", text.substr(0, 1));
    return static_cast<std::size_t>(field - fields.begin());
}

/// Moves the text before the next % field from `format` to `literal`.
void takeLiteral(std::string_view& format, std::string& literal)
{
    while (!format.empty() && (format.front() != '%' || format.starts_with("%%"))) {
        literal += format.front();
        format.remove_prefix(format.front() == '%' ? 2 : 1);
    }
}

/// Returns the fields that have a letter in the order of Slurm's `%all`: lower case first.
std::vector<std::size_t> fieldsInOrderOfLetter(std::span<const FieldName> fields)
{
    std::vector<std::size_t> indexes;
    for (std::size_t index = 0; index < fields.size(); ++index) {
        if (isLetterOrDigit(fields[index].letter))
            indexes.push_back(index);
    }
    std::ranges::sort(indexes, {},
                      [&](std::size_t index) { return std::pair(fields[index].letter < 'a', fields[index].letter); });
    return indexes;
}

LineFormat formatOfAllLetters(std::span<const FieldName> fields)
{
    LineFormat lineFormat;
    for (const auto field : fieldsInOrderOfLetter(fields))
        lineFormat.columns.push_back({.field = field, .suffix = "|"});
    lineFormat.columns.back().suffix.clear();
    return lineFormat;
}

const char* relativeTimeFormat(Time time, Time now)
{
    // A year counts as 1,000 days here, so that any date of another year is far away.
    const auto dayNumber = [](Time moment) { return parseInteger(formatTimeAs(moment, "%Y%j")).value_or(0); };
    const auto days = dayNumber(time) - dayNumber(now);
    if (days >= -1 && days <= 1)
        return days == 0 ? "%H:%M:%S" : days < 0 ? "Ystday %H:%M" : "Tomorr %H:%M";
    if (days < -365 || days > 365)
        return "%-d %b %Y";
    return days < 0 || days > 6 ? "%-d %b %H:%M" : "%a %H:%M";
}

thread_local const TimeFormatScope* currentTimeFormat = nullptr;

} // namespace

TimeFormatScope::TimeFormatScope(std::string setting, Time now)
    : m_setting(std::move(setting))
    , m_now(now)
    , m_outerScope(std::exchange(currentTimeFormat, this))
{
}

TimeFormatScope::~TimeFormatScope()
{
    currentTimeFormat = m_outerScope;
}

std::string TimeFormatScope::format(Time time) const
{
    if (m_setting == "relative")
        return formatTimeAs(time, relativeTimeFormat(time, m_now));
    return m_setting.find('%') != std::string::npos ? formatTimeAs(time, m_setting.c_str()) : formatTime(time);
}

Cell Cell::time(std::optional<Time> value, std::string_view fallback)
{
    if (!value)
        return {std::string(fallback), unixSeconds(endOfTime)};
    return {currentTimeFormat != nullptr ? currentTimeFormat->format(*value) : formatTime(*value), unixSeconds(*value)};
}

bool Cell::precedes(const Cell& other) const
{
    return isRanked ? rank < other.rank : text < other.text;
}

std::string orNull(std::string text)
{
    return text.empty() ? "(null)" : std::move(text);
}

Cell countCell(std::int64_t count, const ClusterConfig& config, bool usesUnitSuffix)
{
    return config.traits().nodesHoldComputeNodes && usesUnitSuffix ? Cell(formatShortCount(count), count)
                                                                   : Cell::number(count);
}

Result<LineFormat> LineFormat::fromLetters(std::string_view format, std::span<const FieldName> fields)
{
    if (equalsIgnoringCase(format, "%all"))
        return formatOfAllLetters(fields);
    LineFormat lineFormat;
    takeLiteral(format, lineFormat.prefix);
    while (!format.empty()) {
        format.remove_prefix(1);
        auto& column = lineFormat.columns.emplace_back();
        TRY(takeWidthAndAlignment(format, column));
        column.field = TRY(fieldWithLetter(format, fields));
        format.remove_prefix(1);
        takeLiteral(format, column.suffix);
    }
    return lineFormat;
}

Result<LineFormat> LineFormat::fromNames(std::string_view format, std::span<const FieldName> fields)
{
    if (equalsIgnoringCase(format, "all"))
        return formatOfAllLetters(fields);
    LineFormat lineFormat;
    for (const auto item : split(format, ',')) {
        if (item.empty() && !lineFormat.columns.empty())
            continue;
        const auto colon = item.find(':');
        const auto name = trimmed(item.substr(0, colon));
        const auto field = std::ranges::find_if(
            fields, [&](const FieldName& candidate) { return equalsIgnoringCase(candidate.name, name); });
        if (field == fields.end() || name.empty())
            return failBecause("Invalid format specification", "there is no field '{}'", excerpt(name));

        Column column{.field = static_cast<std::size_t>(field - fields.begin()), .width = defaultWidth};
        if (colon != std::string_view::npos) {
            auto sizeAndSuffix = item.substr(colon + 1);
            TRY(takeWidthAndAlignment(sizeAndSuffix, column));
            column.suffix = sizeAndSuffix;
        }
        lineFormat.columns.push_back(std::move(column));
    }
    return lineFormat;
}

Result<LineFormat> LineFormat::fromOptions(const Options& options, std::string_view defaultFormat,
                                           std::span<const FieldName> fields)
{
    if (const auto names = options.value("Format"))
        return fromNames(*names, fields);
    return fromLetters(options.value("format").value_or(std::string(defaultFormat)), fields);
}

std::string LineFormat::fitToWidth(std::string text, int width, bool alignRight)
{
    if (width == 0)
        return text;
    // fmt counts characters, so a name in UTF-8 is never cut inside one.
    return alignRight ? fmt::format("{:>{}.{}}", text, width, width) : fmt::format("{:<{}.{}}", text, width, width);
}

Result<std::vector<SortKey>> parseSortKeys(std::string_view text, std::span<const FieldName> fields)
{
    std::vector<SortKey> keys;
    for (bool descending = false; !text.empty(); text.remove_prefix(1)) {
        if (text.starts_with("#P") && fieldWithLetter("#", fields)) {
            keys.push_back({TRY(fieldWithLetter(text, fields)), std::exchange(descending, false)});
            text.remove_prefix(1);
        } else if (constexpr std::string_view cluster = "cluster"; lowered(text).starts_with(cluster)) {
            // All rows are of one cluster.
            text.remove_prefix(cluster.size() - 1);
        } else if (std::string_view(",+-#").find(text.front()) != std::string_view::npos) {
            descending = text.front() == '-';
        } else {
            keys.push_back({TRY(fieldWithLetter(text, fields)), std::exchange(descending, false)});
        }
    }
    return keys;
}

std::string listFieldLetters(std::span<const FieldName> fields)
{
    std::string text;
    for (const auto field : fieldsInOrderOfLetter(fields))
        text += fmt::format("%{}\n", fields[field].letter);
    return text;
}

std::string listFieldNames(std::span<const FieldName> fields)
{
    Words names;
    for (const auto& field : fields) {
        if (!field.name.empty())
            names.emplace_back(field.name);
    }
    std::ranges::sort(names, {}, [](const std::string& name) { return lowered(name); });
    return joined(names, "\n") + '\n';
}

} // namespace toroid
