// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

namespace toroid {

/// The names that Slurm gives these trackable resources. A type of GPU is `gres/gpu:a100`.
namespace tres {
constexpr std::string_view nodes = "node";
constexpr std::string_view cpus = "cpu";
constexpr std::string_view memory = "mem";
constexpr std::string_view gpus = "gres/gpu";
} // namespace tres

/// Lists what jobs compete for, and how much of it these nodes have. The unit of load comes first: CPUs if jobs share
/// nodes, and otherwise compute nodes. Memory, each GRES followed by its types, and the cluster's licences come next.
std::vector<Count> trackedResourcesOf(const ClusterConfig& config);
/// Leaves out the licences.
std::vector<Count> trackedResourcesOf(const Bitset& nodes, const ClusterConfig& config);

/// Returns the resource that best tells how busy the cluster is: its GPUs if a third of its nodes have some, or else
/// the unit of load.
Count mainResourceOf(const ClusterConfig& config);

/// Returns how much of a GRES the list has. `gpu` counts every type, and `gpu:a100` only that one.
std::int64_t gresAmountIn(const Counts& gres, std::string_view name);
inline std::int64_t gpuCountIn(const Counts& gres)
{
    return gresAmountIn(gres, "gpu");
}

/// These return the amount of one of trackedResourcesOf() that running jobs hold, and that waiting jobs ask for.
std::int64_t busyAmountOf(std::string_view resource, const Load& load);
std::int64_t waitingAmountOf(std::string_view resource, const ClusterState& state);

/// Returns a started job's GRES. A real cluster may report them without their types, which the nodes then supply.
Counts heldGresOf(const Job& job);

/// Returns `CPUs`, `memory`, `GPUs`, `a100 GPUs`, `matlab licences` and the like.
std::string resourceInWords(std::string_view resource);

} // namespace toroid
