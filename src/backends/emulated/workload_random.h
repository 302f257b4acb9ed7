// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/time.h"

#include <cmath>
#include <random>

namespace toroid {

/// Random numbers for the example workloads. It avoids the standard distributions, whose results differ between
/// standard libraries.
class WorkloadRandom {
public:
    explicit WorkloadRandom(std::uint32_t seed)
        : m_engine(seed)
    {
    }

    double fraction() { return (static_cast<double>(m_engine()) + 0.5) / (std::mt19937::max() + 1.0); }
    int integerBelow(std::int64_t count) { return static_cast<int>(fraction() * static_cast<double>(count)); }
    /// Returns a random part of `whole`, at least the fraction `minFraction` of it.
    Seconds partOf(Seconds whole, double minFraction)
    {
        return scaled(whole, minFraction + (1 - minFraction) * fraction());
    }
    static Seconds scaled(Seconds whole, double factor)
    {
        return Seconds(std::llround(static_cast<double>(whole.count()) * factor));
    }

private:
    std::mt19937 m_engine;
};

} // namespace toroid
