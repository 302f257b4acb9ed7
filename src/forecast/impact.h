// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

#include <functional>

namespace toroid {

/// What a change does to the jobs that wait, if all run to their limits and no more arrive.
struct Impact {
    struct Delay {
        enum class Kind : std::uint8_t { Exactly, AtLeast, ForEver };

        JobId job = 0;
        Kind kind = Kind::Exactly;
        Seconds length{};
    };

    /// The worst first.
    std::vector<Delay> delays;
    int earlier = 0;
    /// Those whose turn hadn't come either way when the rehearsal was stopped.
    int undecided = 0;
};

/// Rehearses both states side by side under the real scheduler, for as long as `goesOn` says so.
Impact impactOf(const ClusterState& before, const ClusterState& after, const std::function<bool()>& goesOn);

} // namespace toroid
