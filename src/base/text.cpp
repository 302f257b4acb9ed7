// SPDX-License-Identifier: GPL-3.0-only
#include "base/text.h"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_split.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>

namespace toroid {
namespace {

// Debian's Abseil has a string_view of its own, which doesn't convert to or from the standard one.
absl::string_view toAbseil(std::string_view text)
{
    return {text.data(), text.size()};
}

std::vector<std::string_view> splitBy(std::string_view text, auto delimiter)
{
    // Abseil returns no piece for a view whose data() is null, and callers rely on getting at least one.
    if (text.empty())
        return {text};
    std::vector<std::string_view> pieces;
    for (const auto piece : absl::StrSplit(toAbseil(text), delimiter))
        pieces.emplace_back(piece.data(), piece.size());
    return pieces;
}

} // namespace

std::string_view trimmed(std::string_view text)
{
    const auto inner = absl::StripAsciiWhitespace(toAbseil(text));
    return {inner.data(), inner.size()};
}

std::string_view withoutByteOrderMark(std::string_view text)
{
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    return text.starts_with(mark) ? text.substr(mark.size()) : text;
}

std::string lowered(std::string_view text)
{
    return absl::AsciiStrToLower(toAbseil(text));
}

std::string uppered(std::string_view text)
{
    return absl::AsciiStrToUpper(toAbseil(text));
}

bool equalsIgnoringCase(std::string_view left, std::string_view right)
{
    return absl::EqualsIgnoreCase(toAbseil(left), toAbseil(right));
}

bool abbreviates(std::string_view text, std::string_view word, std::size_t shortest)
{
    return text.size() >= shortest && equalsIgnoringCase(text, word.substr(0, text.size()));
}

std::vector<std::string_view> split(std::string_view text, char separator)
{
    return splitBy(text, separator);
}

std::vector<std::string_view> splitAt(std::string_view text, std::string_view separator)
{
    return splitBy(text, toAbseil(separator));
}

std::vector<std::string_view> splitLines(std::string_view text)
{
    const char lineEnd = text.find('\n') == std::string_view::npos ? '\r' : '\n';
    std::vector<std::string_view> lines;
    lines.reserve(std::ranges::count(text, lineEnd) + 1);
    for (std::size_t first = 0; first <= text.size();) {
        auto line = text.substr(first, text.find(lineEnd, first) - first);
        first += line.size() + 1;
        line.remove_suffix(line.ends_with('\r') ? 1 : 0);
        lines.push_back(line);
    }
    return lines;
}

bool contains(const Words& words, std::string_view word)
{
    return std::ranges::find(words, word) != words.end();
}

Words listItems(std::string_view text)
{
    Words items;
    for (const auto piece : split(text, ',')) {
        if (const auto item = trimmed(piece); !item.empty())
            items.emplace_back(item);
    }
    return items;
}

std::string joined(std::span<const std::string> items, std::string_view separator)
{
    return fmt::to_string(fmt::join(items, separator));
}

std::string excerpt(std::string_view text)
{
    constexpr std::size_t maxLength = 60;
    std::string result(text.substr(0, maxLength));
    std::ranges::replace_if(result, [](unsigned char c) { return c < ' '; }, '?');
    return text.size() > maxLength ? result + "..." : result;
}

std::optional<std::int64_t> parseInteger(std::string_view text)
{
    std::int64_t value = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
    if (error != std::errc{} || end != text.end())
        return std::nullopt;
    return value;
}

Result<int> parseCount(std::string_view text, int lowest)
{
    constexpr int highest = 1'000'000'000;
    const auto value = parseInteger(text);
    if (!value || *value < lowest || *value > highest)
        return fail("'{}' is not a whole number from {} to {}", excerpt(text), lowest, highest);
    return static_cast<int>(*value);
}

Result<std::int64_t> parseCountUpTo(std::string_view text, std::int64_t highest)
{
    const auto value = parseInteger(text);
    if (!value || *value < 0 || *value > highest)
        return fail("'{}' is not a whole number from 0 to {}", excerpt(text), highest);
    return *value;
}

Result<bool> parseYesNo(std::string_view text)
{
    const auto word = lowered(text);
    if (word == "yes" || word == "true" || word == "1")
        return true;
    if (word == "no" || word == "false" || word == "0")
        return false;
    return fail("'{}' is neither YES nor NO", excerpt(text));
}

} // namespace toroid
