// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/result.h"

#include <cstdint>
#include <string>
#include <string_view>

namespace toroid {

constexpr std::int64_t megabyte = std::int64_t{1} << 20U;

constexpr std::int64_t dividedRoundingUp(std::int64_t amount, std::int64_t each)
{
    return (amount + each - 1) / each;
}

/// A node count, where `2k` is 2,048 and `1m` 1,048,576.
Result<int> parseNodeCount(std::string_view text);

/// Megabytes, or a number with K, M, G or T after it. Rounds up.
Result<std::int64_t> parseMemoryMb(std::string_view text);

/// Slurm's short form of a count: 4096 is `4K`, 1536 is `1.50K`, and 1000 stays as it is.
std::string formatShortCount(std::int64_t count);
std::string formatMemory(std::int64_t megabytes);
/// A count of GRES, with K, M, G, T or P where that is exact.
std::string formatAmount(std::int64_t amount);

} // namespace toroid
