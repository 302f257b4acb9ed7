// SPDX-License-Identifier: GPL-3.0-only
#include "slurmtext/units.h"

#include "base/text.h"

namespace toroid {
namespace {

constexpr std::int64_t kibi = 1024;

struct Quantity {
    std::optional<std::int64_t> number;
    std::string suffix;
};

Quantity splitQuantity(std::string_view text)
{
    const auto digits = text.substr(0, text.find_first_not_of("0123456789"));
    return {digits.size() <= 10 ? parseInteger(digits) : std::nullopt, lowered(text.substr(digits.size()))};
}

/// Moves to a larger unit only while the value stays a whole or half number of it.
std::string scaled(std::int64_t amount, std::span<const std::string_view> units)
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

Result<int> parseNodeCount(std::string_view text)
{
    const auto [number, suffix] = splitQuantity(text);
    const auto unit = suffix.empty() ? 1 : suffix == "k" ? kibi : suffix == "m" ? kibi * kibi : 0;
    if (!number || unit == 0 || *number * unit > kibi * kibi * kibi)
        return fail("'{}' is not a count such as 16 or 2k", excerpt(text));
    return static_cast<int>(*number * unit);
}

Result<std::int64_t> parseMemoryMb(std::string_view text)
{
    auto [number, suffix] = splitQuantity(text);
    if (suffix.size() == 2 && suffix.ends_with('b'))
        suffix.pop_back();
    if (number && suffix == "k")
        return dividedRoundingUp(*number, kibi);
    if (number && (suffix.empty() || suffix == "m"))
        return *number;
    if (number && (suffix == "g" || suffix == "t"))
        return *number * (suffix == "g" ? kibi : kibi * kibi);
    return fail("'{}' is not a whole number with K, M, G or T after it", excerpt(text));
}

std::string formatShortCount(std::int64_t count)
{
    return scaled(count, binaryUnits);
}

std::string formatAmount(std::int64_t amount)
{
    constexpr std::string_view letters = "KMGTP";
    std::size_t steps = 0;
    for (; amount > 0 && amount % 1024 == 0 && steps < letters.size(); ++steps)
        amount /= 1024;
    return fmt::format("{}{}", amount, steps > 0 ? letters.substr(steps - 1, 1) : "");
}

std::string formatMemory(std::int64_t megabytes)
{
    return megabytes == 0 ? "0" : scaled(megabytes, std::span(binaryUnits).subspan(2));
}

} // namespace toroid
