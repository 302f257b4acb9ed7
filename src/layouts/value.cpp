// SPDX-License-Identifier: GPL-3.0-only
#include "layouts/value.h"

#include "base/text.h"

#include <charconv>
#include <cmath>

namespace toroid {
namespace {

/// A double represents every integer up to this value exactly.
constexpr double largestNumber = 9e15;

std::optional<double> parseReal(std::string_view text)
{
    double number = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number, std::chars_format::fixed);
    return error == std::errc() && end == text.end() && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

} // namespace

ValueType typeOfText(std::string_view text)
{
    if (parseInteger(text))
        return ValueType::Integer;
    return parseReal(text) ? ValueType::Real : ValueType::Text;
}

Result<Value> parseValue(std::string_view text, ValueType type)
{
    if (type == ValueType::Text)
        return Value(std::string(text));
    const auto number = parseReal(text);
    if (!number || (type != ValueType::Real && *number != std::trunc(*number)))
        return fail("'{}' is not a {}number", excerpt(text), type == ValueType::Real ? "" : "whole ");
    return valueOfNumber(*number, type);
}

std::string formatValue(const Value& value)
{
    if (const auto* real = std::get_if<double>(&value)) {
        auto text = fmt::format("{:.6f}", *real);
        text.erase(text.find_last_not_of('0') + 1);
        return text.substr(0, text.size() - (text.ends_with('.') ? 1 : 0));
    }
    return std::visit([](const auto& alternative) { return fmt::format("{}", alternative); }, value);
}

double numberOf(const Value& value)
{
    if (const auto* integer = std::get_if<std::int64_t>(&value))
        return static_cast<double>(*integer);
    const auto* real = std::get_if<double>(&value);
    return real != nullptr ? *real : 0;
}

Result<Value> valueOfNumber(double number, ValueType type)
{
    if (type == ValueType::Text)
        return fail("it holds text, which can only be set");
    if (std::abs(number) > largestNumber)
        return fail("{} is too large", number);
    if (type == ValueType::Natural && number < 0)
        return fail("{} is below 0", number);
    // Adding 0 turns a negative zero into a plain one.
    return type == ValueType::Real ? Value(std::round(number * millionthsPerUnit) / millionthsPerUnit + 0.0)
                                   : Value(static_cast<std::int64_t>(number));
}

} // namespace toroid
