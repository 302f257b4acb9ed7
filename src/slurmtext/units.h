// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/result.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace toroid {

constexpr std::int64_t megabyte = std::int64_t{1} << 20U;

constexpr std::int64_t dividedRoundingUp(std::int64_t amount, std::int64_t divisor)
{
    return (amount + divisor - 1) / divisor;
}

/// The powers of 1024, which Slurm writes as K, M, G, T and P.
enum class BinaryUnit : std::uint8_t { None, Kilo, Mega, Giga, Tera, Peta };

struct AmountSyntax {
    /// The unit of a number without a suffix, and of the result.
    BinaryUnit base = BinaryUnit::None;
    BinaryUnit largest = BinaryUnit::Peta;
    bool allowsFraction = false;
};

/// Removes a final K, M, G, T or P, in either case, and returns its unit.
BinaryUnit takeUnit(std::string_view& text);

/// Parses a number from 0 up with an optional unit. The result isn't rounded: with a base of Mega, `1K` is 1/1024.
/// The parsers below are built on this one.
std::optional<double> parseNumberWithUnit(std::string_view text, AmountSyntax syntax = {});

/// The most that parseAmount() accepts: `4P`.
constexpr std::int64_t largestAmount = std::int64_t{1} << 52;

/// Parses a whole number such as `4` or `16K`.
Result<std::int64_t> parseAmount(std::string_view text);

/// Parses an amount as a real Slurm prints it, such as `1.50G`, and rounds it up. Text that can't be read counts as 0.
std::int64_t parseReportedAmount(std::string_view text, BinaryUnit base = BinaryUnit::None);

/// Parses a number such as `.25`, of a trillion at most.
std::optional<double> parseDecimal(std::string_view text);

/// Parses watts. Here k and M stand for a thousand and a million.
Result<std::int64_t> parseWatts(std::string_view text);

/// Whether the text is `UNLIMITED` or `INFINITE`.
bool meansUnlimited(std::string_view text);

/// Parses a node count, where `2k` is 2,048 and `1m` is 1,048,576.
Result<int> parseNodeCount(std::string_view text);

inline constexpr std::int64_t megabytesPerGigabyte = 1024;

/// Parses a number of megabytes, or a number with K, M, G or T after it. Rounds up to whole megabytes.
Result<std::int64_t> parseMemoryMb(std::string_view text);

/// Formats a count in Slurm's short form: 4096 is `4K`, 1536 is `1.50K`, and 1000 stays as it is.
std::string formatShortCount(std::int64_t count);
std::string formatMemory(std::int64_t megabytes);
/// For totals. It rounds down to whole gigabytes, unless the amount is small.
std::string formatRoundedMemory(std::int64_t megabytes);
/// Formats a count of GRES, with K, M, G, T or P where that is exact.
std::string formatGresCount(std::int64_t amount);

} // namespace toroid
