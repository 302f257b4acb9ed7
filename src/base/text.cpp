// SPDX-License-Identifier: GPL-3.0-only
#include "base/text.h"

#include <algorithm>
#include <charconv>

namespace toroid {
namespace {

char lower(char c)
{
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}
char upper(char c)
{
    return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
}

} // namespace

std::string_view trimmed(std::string_view text)
{
    while (!text.empty() && isBlank(text.front()))
        text.remove_prefix(1);
    while (!text.empty() && isBlank(text.back()))
        text.remove_suffix(1);
    return text;
}

std::string_view withoutByteOrderMark(std::string_view text)
{
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    return text.starts_with(mark) ? text.substr(mark.size()) : text;
}

std::string lowered(std::string_view text)
{
    std::string result(text);
    std::ranges::transform(result, result.begin(), lower);
    return result;
}

std::string uppered(std::string_view text)
{
    std::string result(text);
    std::ranges::transform(result, result.begin(), upper);
    return result;
}

bool equalsIgnoringCase(std::string_view left, std::string_view right)
{
    return std::ranges::equal(left, right, {}, lower, lower);
}

bool abbreviates(std::string_view text, std::string_view word, std::size_t shortest)
{
    return text.size() >= shortest && equalsIgnoringCase(text, word.substr(0, text.size()));
}

std::vector<std::string_view> split(std::string_view text, char separator)
{
    return splitAt(text, {&separator, 1});
}

std::vector<std::string_view> splitAt(std::string_view text, std::string_view separator)
{
    std::vector<std::string_view> pieces;
    for (auto found = text.find(separator); found != std::string_view::npos; found = text.find(separator)) {
        pieces.push_back(text.substr(0, found));
        text.remove_prefix(found + separator.size());
    }
    pieces.push_back(text);
    return pieces;
}

std::vector<std::string_view> splitLines(std::string_view text)
{
    const char end = text.find('\n') == std::string_view::npos ? '\r' : '\n';
    std::vector<std::string_view> lines;
    lines.reserve(std::ranges::count(text, end) + 1);
    for (std::size_t first = 0; first <= text.size();) {
        auto line = text.substr(first, text.find(end, first) - first);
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
    std::string result;
    for (const auto& item : items) {
        if (&item != items.data())
            result += separator;
        result += item;
    }
    return result;
}

std::string excerpt(std::string_view text)
{
    constexpr std::size_t longest = 60;
    std::string result(text.substr(0, longest));
    std::ranges::replace_if(result, [](unsigned char c) { return c < ' '; }, '?');
    return text.size() > longest ? result + "..." : result;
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
