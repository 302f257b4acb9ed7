// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "scheduler/priority/fair_share.h"

namespace toroid {

inline double fractionOfWhole(double part, double whole)
{
    return whole > 0 ? part / whole : 0;
}

/// Sets everything that follows from the share's raw usage and from its parent. `allShares` is the sum over the share
/// and its siblings, and `allUsage` is that of the whole cluster.
void applyShareFormula(Share& share, const Share& parentShare, double allShares, double allUsage,
                       const PriorityConfig& config);

/// Returns whether errors of this size in the usage could change which of two shares Fair Tree ranks higher.
bool areTooCloseToRank(const Share& first, const Share& second, double relativeError);

} // namespace toroid
