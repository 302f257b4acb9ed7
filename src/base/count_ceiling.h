// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <cstdint>

namespace toroid {

/// GRES counts saturate at this value, so sums and products never overflow. A cluster's configured total must be lower,
/// so a request that reaches the ceiling never fits.
constexpr std::int64_t countCeiling = std::int64_t{1} << 61U;

constexpr std::int64_t cappedProduct(std::int64_t amount, std::int64_t times)
{
    std::int64_t product = 0;
    return __builtin_mul_overflow(amount, times, &product) || product > countCeiling ? countCeiling : product;
}

} // namespace toroid
