// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/text.h"

#include <array>

namespace toroid {

/// One row of a table that maps an enumeration's values to words.
template <class Value>
struct Keyword {
    Value value;
    std::string_view word;
};

/// Returns the first word that the table has for `value`.
template <class Value, std::size_t Size>
constexpr std::string_view keywordFor(const std::array<Keyword<Value>, Size>& table, Value value)
{
    for (const auto& keyword : table) {
        if (keyword.value == value)
            return keyword.word;
    }
    return "?";
}

/// Finds the value for a word, ignoring case. The error lists the choices.
template <class Value, std::size_t Size>
Result<Value> parseKeyword(const std::array<Keyword<Value>, Size>& table, std::string_view text)
{
    for (const auto& keyword : table) {
        if (equalsIgnoringCase(keyword.word, text))
            return keyword.value;
    }
    Words choices;
    for (const auto& keyword : table)
        choices.emplace_back(keyword.word);
    return fail("'{}' is not one of {}", excerpt(text), joined(choices, ", "));
}

} // namespace toroid
