// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

#include <set>

namespace toroid {

/// Why the idle part of a resource isn't in use, and why the jobs that want it don't get it.
struct IdleResource {
    /// A node has the first cause that applies.
    enum class Cause : std::uint8_t { NoCpuLeft, NoMemoryLeft, Reserved, KeptForPlannedJob, Free };
    enum class Obstacle : std::uint8_t {
        AtLimit,
        /// A hold, a dependency, a begin time or an array's throttle.
        NotEligible,
        /// No node in the job's partitions has any of the kind that the job names.
        NoneIdleWhereWanted,
        /// None of those nodes has enough CPUs, memory or GPUs left for the job's share.
        NoNodeWithRoom,
        Reservation,
        /// It needs more nodes than have room, or would delay a job ahead of it.
        ItsTurn,
        Other,
    };

    struct Part {
        std::int64_t amount = 0;
        Bitset nodes;
    };

    /// Nodes that are out of service don't count as idle.
    std::map<Cause, Part> parts;
    std::int64_t outOfService = 0;
    std::map<Obstacle, std::vector<JobId>> waitingJobs;

    [[nodiscard]] std::int64_t amountOf(Cause cause) const;
    [[nodiscard]] std::int64_t idleAmount() const;
    /// What no job can get, because the rest of its node is taken.
    [[nodiscard]] std::int64_t strandedAmount() const
    {
        return amountOf(Cause::NoCpuLeft) + amountOf(Cause::NoMemoryLeft);
    }
    [[nodiscard]] Bitset nodes() const;
};

/// A node's memory counts as gone once less than this part of it is left.
constexpr double leastUsefulMemoryFraction = 0.02;

/// Returns how many of the node's idle GPUs no job can get, because its CPUs or its memory are gone.
std::int64_t strandedGpusOn(int node, const ClusterState& state);

/// `resource` is the unit of load or a GRES from trackedResourcesOf(). For the unit of load, jobs that want GPUs are
/// left out, and so are the nodes that have GPUs, unless all nodes do.
IdleResource idlePartsOf(std::string_view resource, const ClusterState& state);
/// Fills in `waitingJobs` too, which reads the whole queue.
IdleResource explainIdle(std::string_view resource, const ClusterState& state, const std::set<JobId>& jobsAtLimits);

} // namespace toroid
