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

/// The narrowest type that the text is a value of.
ValueType typeOfText(std::string_view text);

Result<Value> parseValue(std::string_view text, ValueType type);
std::string formatValue(const Value& value);

/// 0 for text.
double numberOf(const Value& value);

/// Whole numbers are truncated, and real ones kept to six decimals. Fails outside the type's range.
Result<Value> valueOfNumber(double number, ValueType type);

} // namespace toroid
