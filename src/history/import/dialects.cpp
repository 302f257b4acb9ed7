// SPDX-License-Identifier: GPL-3.0-only
#include "history/import/dialects.h"

#include "history/import/headings.h"

namespace toroid {
namespace {

constexpr std::string_view usualSeparators = "|\t;,";
constexpr std::size_t longestSeparator = 40;
constexpr std::size_t longestFirstCell = 24;

std::ptrdiff_t knownHeadingCount(std::string_view line, const Dialect& dialect)
{
    return std::ranges::count_if(dialect.cellsOf(line).value_or(Words()),
                                 [](const std::string& cell) { return isKnownHeading(lowered(trimmed(cell))); });
}

/// Returns each text that could follow the line's first cell as its separator.
std::vector<std::string_view> possibleSeparators(std::string_view line)
{
    std::vector<std::string_view> separators;
    for (std::size_t first = 1; first < std::min(line.size(), longestFirstCell); ++first) {
        for (std::size_t length = 1; length <= std::min(longestSeparator, line.size() - first); ++length) {
            const auto separator = line.substr(first, length);
            if (line.find(separator, first + length) == std::string_view::npos)
                break;
            separators.push_back(separator);
        }
    }
    return separators;
}

Dialect usualDialectOf(std::string_view line)
{
    const char separator = std::ranges::max(usualSeparators, {}, [&](char c) { return std::ranges::count(line, c); });
    const auto cells = split(line, separator);
    return {.separator = {separator},
            .hasQuotes = separator != '|' || line.starts_with('"'),
            .isPadded = cells.size() > 1 && cells[1].starts_with(' ')};
}

/// Returns the longest text that stands between all cells, and can't be a part of a number or a time.
std::string_view longestSeparatorOf(std::string_view line, std::size_t cellCount)
{
    std::string_view longest;
    for (const auto separator : possibleSeparators(line)) {
        if (separator.size() > longest.size() && std::ranges::none_of(separator, isDigit)
            && separator.find_first_not_of("-:T./") != std::string_view::npos
            && splitAt(line, separator).size() == cellCount + (line.ends_with(separator) ? 1 : 0))
            longest = separator;
    }
    return longest;
}

} // namespace

Dialect dialectOfHeader(std::string_view line)
{
    constexpr std::ptrdiff_t fewestHeadings = 3;
    auto best = usualDialectOf(line);
    if (line.empty() || isDigit(line.front()))
        return best;
    auto mostHeadings = std::max(fewestHeadings - 1, knownHeadingCount(line, best));
    for (const auto separator : possibleSeparators(line)) {
        const Dialect dialect{std::string(separator)};
        if (const auto count = knownHeadingCount(line, dialect); count > mostHeadings) {
            mostHeadings = count;
            best = dialect;
        }
    }
    return best;
}

std::optional<Dialect> dialectOfRow(std::string_view line, std::size_t cellCount)
{
    const auto longest = longestSeparatorOf(line, cellCount);
    for (const char separator : usualSeparators) {
        Dialect dialect{.separator = {separator}, .hasQuotes = separator != '|'};
        if (dialect.cellsOf(line).value_or(Words()).size() < cellCount)
            continue;
        const bool isPartOfLonger = longest.find(separator) != std::string_view::npos
                                    && longest.find_first_not_of(dialect.separator + " \"") != std::string_view::npos;
        if (!isPartOfLonger)
            return dialect;
    }
    return longest.empty() ? std::nullopt : std::optional(Dialect{std::string(longest)});
}

} // namespace toroid
