// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "forecast/explanation.h"
#include "hardware/hardware.h"

namespace toroid {

/// Explains which limit of a QOS or an association keeps the job waiting with these terms, if one does.
std::optional<Explanation> explainLimitObstacle(const Job& job, const JobTerms& terms, const Demand& demand,
                                                const ClusterState& state, const Hardware& hardware);

/// Changes that may bring a job within a limit that it breaks by itself.
struct LimitRemedies {
    std::optional<Seconds> timeLimit;
    std::optional<int> nodes;
};

LimitRemedies remediesForLimits(const Job& job, const ClusterState& state, const Hardware& hardware);

/// Whether GraceTime or PreemptExemptTime protects a job that this one may preempt. Its planned start, which leaves out
/// preemption, may then be too late.
bool waitsToPreempt(const Job& job, const ClusterState& state);

// These two return empty text, or sentences with a leading space.

/// Says which jobs on these nodes the job has begun to preempt, or may preempt later.
std::string describePreemptionWait(const JobTerms& terms, const Partition& partition, const Bitset& usable,
                                   const ClusterState& state);

/// Says which limit keeps the job from gaining priority with age.
std::string describeAccrualWait(const Job& job, const ClusterState& state);

} // namespace toroid
