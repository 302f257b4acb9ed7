// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/result.h"

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace toroid {

using Words = std::vector<std::string>;

constexpr bool isDigit(char c)
{
    return c >= '0' && c <= '9';
}
constexpr bool isLetterOrDigit(char c)
{
    return isDigit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}
constexpr bool isBlank(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

std::string_view trimmed(std::string_view text);
std::string_view withoutByteOrderMark(std::string_view text);
std::string lowered(std::string_view text);
std::string uppered(std::string_view text);
bool equalsIgnoringCase(std::string_view left, std::string_view right);

/// Whether `text` is the start of `word`, ignoring case, and at least `shortest` letters long.
bool abbreviates(std::string_view text, std::string_view word, std::size_t shortest = 1);

/// Splits at each separator, and keeps empty pieces.
std::vector<std::string_view> split(std::string_view text, char separator);

/// Like split(), for a separator of several characters.
std::vector<std::string_view> splitAt(std::string_view text, std::string_view separator);
/// Splits into lines without their endings, which may be LF, CRLF or CR.
std::vector<std::string_view> splitLines(std::string_view text);

bool contains(const Words& words, std::string_view word);

/// Splits a comma-separated list, trims the items and drops the empty ones.
Words listItems(std::string_view text);
std::string joined(std::span<const std::string> items, std::string_view separator);

/// Shortens untrusted text and replaces its control characters, so that it can be quoted in a message.
std::string excerpt(std::string_view text);

/// Parses a decimal integer. Any other character in the text makes it fail.
std::optional<std::int64_t> parseInteger(std::string_view text);

/// Parses an integer from `lowest` up to a billion.
Result<int> parseCount(std::string_view text, int lowest = 0);
/// Parses an integer from 0 up to `highest`.
Result<std::int64_t> parseCountUpTo(std::string_view text, std::int64_t highest);
Result<bool> parseYesNo(std::string_view text);

} // namespace toroid
