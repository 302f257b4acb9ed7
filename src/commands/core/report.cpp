// SPDX-License-Identifier: GPL-3.0-only
#include "commands/core/report.h"

#include "slurmtext/units.h"

#include <cstdlib>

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

} // namespace

Cell Cell::time(std::optional<Time> value, std::string_view fallback)
{
    if (!value)
        return {std::string(fallback), unixSeconds(endOfTime)};
    static const char* const format = std::getenv("SLURM_TIME_FORMAT"); // NOLINT(concurrency-mt-unsafe): never set here
    const bool hasCustomFormat = format != nullptr && std::string_view(format).find('%') != std::string_view::npos;
    return {hasCustomFormat ? formatTimeAs(*value, format) : formatTime(*value), unixSeconds(*value)};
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
    LineFormat lineFormat;
    for (const auto item : split(format, ',')) {
        const auto colon = item.find(':');
        const auto name = trimmed(item.substr(0, colon));
        const auto field = std::ranges::find_if(
            fields, [&](const FieldName& candidate) { return equalsIgnoringCase(candidate.name, name); });
        if (field == fields.end())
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
        // `#` is sinfo's prefix for the order of slurm.conf. It is accepted and ignored.
        if (std::string_view(",+-#").find(text.front()) != std::string_view::npos)
            descending = text.front() == '-';
        else
            keys.push_back({TRY(fieldWithLetter(text, fields)), std::exchange(descending, false)});
    }
    return keys;
}

} // namespace toroid
