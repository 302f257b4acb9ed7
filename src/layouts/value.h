// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/result.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>

namespace toroid {

/// `Natural` is a whole number from 0 up.
enum class ValueType : std::uint8_t { Integer = 0, Real = 1, Text = 2, Natural = 3 };

using Value = std::variant<std::int64_t, double, std::string>;

/// Real values are kept to six decimals.
constexpr double millionthsPerUnit = 1e6;

/// Returns the narrowest type that can hold the text's value.
ValueType typeOfText(std::string_view text);

Result<Value> parseValue(std::string_view text, ValueType type);
std::string formatValue(const Value& value);

/// Returns 0 for a text value.
double numberOf(const Value& value);

/// Converts a number to a value of the type. Integers are truncated, and real values are rounded to six decimals. Fails
/// outside the type's range.
Result<Value> valueOfNumber(double number, ValueType type);

} // namespace toroid
