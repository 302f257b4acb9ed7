// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

#include <functional>

namespace toroid {

/// An Impact says how a change affects the waiting jobs, if all jobs run to their time limits and no new one arrives.
/// It compares when they begin to run, so a boot that a job is spared counts as a gain.
struct Impact {
    struct Shift {
        /// With AtLeast, one simulation was stopped before the job had a start. With ForEver, it ran to its end without
        /// one.
        enum class Kind : std::uint8_t { Exactly, AtLeast, ForEver };

        JobId job = 0;
        Kind kind = Kind::Exactly;
        Seconds length{};
    };

    /// The jobs that run later with the change, and those that run earlier. In both, the longest shift comes first.
    std::vector<Shift> delays;
    std::vector<Shift> gains;
    /// This many other jobs still had no start in one or both of the simulations when those were stopped.
    int undecided = 0;
    /// If any jobs are undecided, how far both simulations had come.
    Seconds simulatedTime{};
};

/// How the starts of one user's jobs move.
struct UserImpact {
    std::string user;
    int earlierJobs = 0;
    int laterJobs = 0;
};

/// Returns the users whose jobs move, beginning with those who gain the most.
std::vector<UserImpact> impactByUser(const Impact& impact, const ClusterState& before);

/// Simulates both states side by side under the real scheduler, for as long as `shouldContinue` returns true.
Impact impactOf(const ClusterState& before, const ClusterState& after, const std::function<bool()>& shouldContinue);

} // namespace toroid
