// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/file/future_inputs.h"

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
    int below(std::int64_t count) { return static_cast<int>(fraction() * static_cast<double>(count)); }
    /// Returns a random part of `whole`, at least the fraction `least` of it.
    Seconds share(Seconds whole, double least) { return scaled(whole, least + (1 - least) * fraction()); }
    static Seconds scaled(Seconds whole, double factor)
    {
        return Seconds(std::llround(static_cast<double>(whole.count()) * factor));
    }

private:
    std::mt19937 m_engine;
};

/// Gives the request a random time limit, run time and exit code.
void drawOutcome(WorkloadRandom& random, Seconds longestLimit, JobRequest& request);

/// Every few days, drains a random node for some hours.
void addRandomDrains(FutureInputs& inputs, WorkloadRandom& random, const ClusterConfig& config, TimeSpan span,
                     const char* reason);

} // namespace toroid
