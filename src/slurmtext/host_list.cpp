// SPDX-License-Identifier: GPL-3.0-only
#include "slurmtext/host_list.h"

#include <algorithm>
#include <map>
#include <set>

namespace toroid {
namespace {

/// Any number of this many digits fits in 64 bits.
constexpr std::size_t maxDigits = 18;
constexpr std::size_t maxNameLength = 255;
constexpr auto npos = std::string_view::npos;

bool isNumber(std::string_view text)
{
    return !text.empty() && text.size() <= maxDigits && std::ranges::all_of(text, isDigit);
}

bool isCoordinate(std::string_view text)
{
    constexpr std::size_t minDimensions = 3;
    constexpr std::size_t maxDimensions = 5;
    return text.size() >= minDimensions && text.size() <= maxDimensions
           && std::ranges::all_of(text, [](char c) { return base36Value(c).has_value(); });
}

char nextBase36Digit(char digit)
{
    return digit == '9' ? 'A' : static_cast<char>(digit + 1);
}

Result<> checkHostCount(std::size_t count)
{
    if (count > maxHosts)
        return fail("it stands for more than the limit of {} names", maxHosts);
    return {};
}

/// Lists every coordinate of the box between two corners, with the last digit varying fastest.
Words boxCoordinates(std::string_view low, std::string_view high)
{
    Words coordinates;
    for (std::string current(low);;) {
        coordinates.push_back(current);
        auto position = current.size();
        for (; position > 0 && current[position - 1] == high[position - 1]; --position)
            current[position - 1] = low[position - 1];
        if (position == 0)
            return coordinates;
        current[position - 1] = nextBase36Digit(current[position - 1]);
    }
}

Result<> appendBox(std::string_view low, std::string_view high, Words& items)
{
    if (!isCoordinate(low) || !isCoordinate(high) || low.size() != high.size())
        return fail("a box needs two corners of equal length in the digits 0-9 and A-Z, as in 0000x1233");
    std::size_t volume = 1;
    for (std::size_t i = 0; i < low.size(); ++i) {
        if (low[i] > high[i])
            return fail("the corner {} lies beyond {}", low, high);
        volume *= static_cast<std::size_t>(base36Value(high[i]).value_or(0) - base36Value(low[i]).value_or(0) + 1);
    }
    TRY(checkHostCount(items.size() + volume));
    std::ranges::move(boxCoordinates(low, high), std::back_inserter(items));
    return {};
}

Result<> appendRange(std::string_view low, std::string_view high, Words& items)
{
    if (!isNumber(low) || !isNumber(high))
        return fail("'{}-{}' is not a range of numbers", excerpt(low), excerpt(high));
    const auto first = parseInteger(low).value_or(0);
    const auto last = parseInteger(high).value_or(0);
    if (first > last)
        return fail("the range {}-{} runs backwards", low, high);
    TRY(checkHostCount(items.size() + static_cast<std::size_t>(last - first + 1)));
    for (auto number = first; number <= last; ++number)
        items.push_back(fmt::format("{:0{}}", number, low.size()));
    return {};
}

Result<Words> expandBracket(std::string_view content)
{
    Words items;
    for (const auto piece : split(content, ',')) {
        const auto item = trimmed(piece);
        if (const auto boxSeparator = item.find('x'); boxSeparator != npos)
            TRY(appendBox(item.substr(0, boxSeparator), item.substr(boxSeparator + 1), items));
        else if (const auto dash = item.find('-'); dash != npos)
            TRY(appendRange(item.substr(0, dash), item.substr(dash + 1), items));
        else if (isNumber(item) || isCoordinate(item))
            items.emplace_back(item);
        else
            return fail("'{}' is not a number, a range or a box", excerpt(item));
    }
    return items;
}

/// Expands one item of a host list, such as `r[1-2]n[1-4]`.
Result<Words> expandPattern(std::string_view pattern)
{
    Words names{""};
    while (!pattern.empty()) {
        Words suffixes;
        if (pattern.front() == '[') {
            const auto close = pattern.find(']');
            if (close == npos)
                return fail("a bracket is never closed");
            suffixes = TRY(expandBracket(pattern.substr(1, close - 1)));
            pattern.remove_prefix(close + 1);
        } else {
            suffixes.emplace_back(pattern.substr(0, pattern.find('[')));
            if (suffixes.front().find(']') != npos)
                return fail("a bracket is never opened");
            pattern.remove_prefix(suffixes.front().size());
        }
        TRY(checkHostCount(names.size() * suffixes.size()));
        if (names.back().size() + suffixes.back().size() > maxNameLength)
            return fail("a name is longer than the limit of {} characters", maxNameLength);

        Words extendedNames;
        extendedNames.reserve(names.size() * suffixes.size());
        for (const auto& name : names) {
            for (const auto& suffix : suffixes)
                extendedNames.push_back(name + suffix);
        }
        names = std::move(extendedNames);
    }
    return names;
}

Result<Words> expandList(std::string_view list)
{
    Words names;
    while (!list.empty()) {
        std::size_t end = 0;
        for (bool inBracket = false; end < list.size() && (inBracket || (list[end] != ',' && !isBlank(list[end])));
             ++end)
            inBracket = list[end] == '[' || (inBracket && list[end] != ']');
        if (end > 0) {
            auto patternNames = TRY(expandPattern(list.substr(0, end)));
            TRY(checkHostCount(names.size() + patternNames.size()));
            std::ranges::move(patternNames, std::back_inserter(names));
        }
        list.remove_prefix(std::min(end + 1, list.size()));
    }
    return names;
}

/// Removes from `coordinates` the largest box that starts at the lowest of them, and returns its text, such as
/// `0000x0013`. The box grows in the last dimension first.
std::string takeBox(std::set<std::string>& coordinates)
{
    const std::string low = *coordinates.begin();
    std::string high = low;
    for (auto dimension = low.size(); dimension-- > 0;) {
        while (high[dimension] != 'Z') {
            std::string sliceLow = low;
            std::string sliceHigh = high;
            sliceLow[dimension] = sliceHigh[dimension] = nextBase36Digit(high[dimension]);
            if (!std::ranges::all_of(boxCoordinates(sliceLow, sliceHigh),
                                     [&](const auto& coordinate) { return coordinates.contains(coordinate); }))
                break;
            high = sliceHigh;
        }
    }
    for (const auto& coordinate : boxCoordinates(low, high))
        coordinates.erase(coordinate);
    return low == high ? low : low + 'x' + high;
}

std::string_view leadingDigits(std::string_view text)
{
    return text.substr(0, text.find_first_not_of("0123456789"));
}

} // namespace

std::optional<int> base36Value(char digit)
{
    if (isDigit(digit))
        return digit - '0';
    if (digit >= 'A' && digit <= 'Z')
        return digit - 'A' + 10;
    return std::nullopt;
}

char base36Digit(int value)
{
    return static_cast<char>(value < 10 ? '0' + value : 'A' + value - 10);
}

Result<Words> expandHosts(std::string_view list)
{
    return withErrorContext(fmt::format("bad host list '{}'", excerpt(list)), expandList(list));
}

std::string foldHosts(std::span<const std::string> names)
{
    HostListWriter writer;
    while (!names.empty()) {
        const HostName first(names.front());
        std::size_t length = 1;
        while (length < names.size() && HostName(names[length]).follows(first, static_cast<std::int64_t>(length)))
            ++length;
        writer.addRange(first, HostName(names[length - 1]));
        names = names.subspan(length);
    }
    return writer.finish();
}

std::string foldHostBoxes(std::span<const std::string> names, int dimensions)
{
    const auto digits = static_cast<std::size_t>(dimensions);
    std::map<std::string, std::set<std::string>> coordinatesByPrefix;
    Words nonCoordinateNames;
    for (const auto& name : names) {
        const auto prefixLength = name.size() - std::min(digits, name.size());
        if (name.size() >= digits && isCoordinate(name.substr(prefixLength)))
            coordinatesByPrefix[name.substr(0, prefixLength)].insert(name.substr(prefixLength));
        else
            nonCoordinateNames.push_back(name);
    }

    Words groups;
    for (auto& [prefix, coordinates] : coordinatesByPrefix) {
        const bool isSingleName = coordinates.size() == 1;
        Words boxes;
        while (!coordinates.empty())
            boxes.push_back(takeBox(coordinates));
        groups.push_back(isSingleName ? prefix + boxes.front() : fmt::format("{}[{}]", prefix, joined(boxes, ",")));
    }
    if (!nonCoordinateNames.empty())
        groups.push_back(foldHosts(nonCoordinateNames));
    return joined(groups, ",");
}

bool hostPrecedes(std::string_view left, std::string_view right)
{
    while (!left.empty() && !right.empty()) {
        std::size_t length = 1;
        if (isDigit(left.front()) && isDigit(right.front())) {
            // Sorting by the number of digits keeps names with the same zero padding together, so they fold into
            // ranges.
            length = leadingDigits(left).size();
            if (const auto rightLength = leadingDigits(right).size(); length != rightLength)
                return length < rightLength;
        }
        if (const auto order = left.substr(0, length) <=> right.substr(0, length); std::is_neq(order))
            return std::is_lt(order);
        left.remove_prefix(length);
        right.remove_prefix(length);
    }
    return left.size() < right.size();
}

HostName::HostName(std::string_view name)
    : prefix(name)
{
    const auto prefixLength = name.find_last_not_of("0123456789") + 1;
    if (isNumber(name.substr(prefixLength))) {
        prefix = name.substr(0, prefixLength);
        digits = name.substr(prefixLength);
        number = parseInteger(digits).value_or(0);
    }
}

bool HostName::follows(const HostName& first, std::int64_t distance) const
{
    if (digits.empty() || first.digits.empty() || prefix != first.prefix || number != first.number + distance)
        return false;
    return digits.size() == first.digits.size() || (digits.size() > first.digits.size() && digits.front() != '0');
}

void HostListWriter::addRange(const HostName& first, const HostName& last)
{
    if (first.digits.empty() || m_ranges.empty() || first.prefix != m_prefix) {
        closeGroup();
        m_prefix = first.prefix;
    } else {
        m_ranges += ',';
        m_needsBrackets = true;
    }
    m_ranges += first.digits;
    if (last.number != first.number) {
        m_ranges += '-';
        m_ranges += last.digits;
        m_needsBrackets = true;
    }
}

std::string HostListWriter::finish()
{
    closeGroup();
    return std::exchange(m_text, {});
}

void HostListWriter::closeGroup()
{
    if (m_prefix.empty() && m_ranges.empty())
        return;
    if (!m_text.empty())
        m_text += ',';
    m_text += m_prefix;
    m_text += m_needsBrackets ? '[' + m_ranges + ']' : m_ranges;
    m_prefix.clear();
    m_ranges.clear();
    m_needsBrackets = false;
}

std::string sortAndFoldHosts(Words names)
{
    std::ranges::sort(names, hostPrecedes);
    return foldHosts(names);
}

} // namespace toroid
