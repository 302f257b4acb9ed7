// SPDX-License-Identifier: GPL-3.0-only
#include "slurmtext/units.h"

#include "base/count_ceiling.h"
#include "base/text.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace toroid {
namespace {

constexpr std::int64_t kibi = 1024;

/// Uses the largest unit in which the amount is a whole number or ends in `.50`.
std::string formatWithLargestUnit(std::int64_t amount, std::span<const std::string_view> units)
{
    while (units.size() > 1 && amount >= kibi && amount % (kibi / 2) == 0) {
        units = units.subspan(1);
        if (amount % kibi != 0)
            return fmt::format("{}.50{}", amount / kibi, units.front());
        amount /= kibi;
    }
    return fmt::format("{}{}", amount, units.front());
}

constexpr std::array<std::string_view, 6> binaryUnits{"", "K", "M", "G", "T", "P"};

} // namespace

BinaryUnit takeUnit(std::string_view& text)
{
    constexpr std::string_view unitLetters = "kmgtpKMGTP";
    constexpr auto lettersPerCase = unitLetters.size() / 2;
    const auto letterIndex = text.empty() ? std::string_view::npos : unitLetters.find(text.back());
    if (letterIndex == std::string_view::npos)
        return BinaryUnit::None;
    text.remove_suffix(1);
    return static_cast<BinaryUnit>(letterIndex % lettersPerCase + 1);
}

std::optional<double> parseNumberWithUnit(std::string_view text, AmountSyntax syntax)
{
    const auto unit = takeUnit(text);
    if (unit > syntax.largest || (!syntax.allowsFraction && !std::ranges::all_of(text, isDigit)))
        return std::nullopt;
    double number = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    if (error != std::errc() || end != text.end() || !std::isfinite(number) || number < 0)
        return std::nullopt;
    const int powersOf1024 = unit == BinaryUnit::None ? 0 : static_cast<int>(unit) - static_cast<int>(syntax.base);
    return std::ldexp(number, 10 * powersOf1024);
}

Result<std::int64_t> parseAmount(std::string_view text)
{
    const auto amount = parseNumberWithUnit(text);
    if (!amount || *amount > static_cast<double>(largestAmount))
        return fail("'{}' is not a count such as 4 or 16K, of 4P at most", excerpt(text));
    return std::llround(*amount);
}

std::int64_t parseReportedAmount(std::string_view text, BinaryUnit base)
{
    const double amount = parseNumberWithUnit(text, {.base = base, .allowsFraction = true}).value_or(0);
    return std::llround(std::min(std::ceil(amount), static_cast<double>(countCeiling)));
}

bool meansUnlimited(std::string_view text)
{
    return equalsIgnoringCase(text, "UNLIMITED") || equalsIgnoringCase(text, "INFINITE");
}

std::optional<double> parseDecimal(std::string_view text)
{
    constexpr double largest = 1e12;
    double number = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    if (error != std::errc() || end != text.end() || std::isnan(number) || std::abs(number) > largest)
        return std::nullopt;
    return number;
}

Result<std::int64_t> parseWatts(std::string_view text)
{
    constexpr double maxWatts = 1e12;
    const auto word = lowered(text);
    const double unit = word.ends_with('k') ? 1e3 : word.ends_with('m') ? 1e6 : 1;
    const auto watts = parseDecimal(text.substr(0, text.size() - (unit > 1 ? 1 : 0))).value_or(-1) * unit;
    if (watts < 0 || watts > maxWatts)
        return fail("'{}' is not a number of watts, such as 900, 40k or 1.5M", excerpt(text));
    return std::llround(watts);
}

Result<int> parseNodeCount(std::string_view text)
{
    constexpr auto maxNodeCount = kibi * kibi * kibi;
    const auto count = parseNumberWithUnit(text, {.largest = BinaryUnit::Mega});
    if (!count || *count > maxNodeCount)
        return fail("'{}' is not a count such as 16 or 2k", excerpt(text));
    return static_cast<int>(*count);
}

Result<std::int64_t> parseMemoryMb(std::string_view text)
{
    constexpr std::size_t maxMemoryDigits = 10;
    // `4GB` is accepted, but `4B` isn't.
    auto amount = text;
    if (text.size() > 2 && lowered(text).ends_with('b') && !isDigit(text[text.size() - 2]))
        amount.remove_suffix(1);
    const auto megabytes = parseNumberWithUnit(amount, {.base = BinaryUnit::Mega, .largest = BinaryUnit::Tera});
    if (!megabytes || std::cmp_greater(std::ranges::count_if(text, isDigit), maxMemoryDigits))
        return fail("'{}' is not a whole number with K, M, G or T after it", excerpt(text));
    return std::llround(std::ceil(*megabytes));
}

std::string formatShortCount(std::int64_t count)
{
    return formatWithLargestUnit(count, binaryUnits);
}

std::string formatGresCount(std::int64_t amount)
{
    std::size_t unitIndex = 0;
    for (; amount > 0 && amount % kibi == 0 && unitIndex + 1 < binaryUnits.size(); ++unitIndex)
        amount /= kibi;
    return fmt::format("{}{}", amount, binaryUnits[unitIndex]);
}

std::string formatRoundedMemory(std::int64_t megabytes)
{
    const bool isSmall = megabytes < 10 * megabytesPerGigabyte && megabytes % megabytesPerGigabyte != 0;
    return isSmall ? fmt::format("{}M", megabytes) : fmt::format("{}G", megabytes / megabytesPerGigabyte);
}

std::string formatMemory(std::int64_t megabytes)
{
    const auto unitsFromMega = std::span(binaryUnits).subspan(static_cast<std::size_t>(BinaryUnit::Mega));
    return megabytes == 0 ? "0" : formatWithLargestUnit(megabytes, unitsFromMega);
}

} // namespace toroid
