// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "hardware/hardware.h"

#include <absl/functional/function_ref.h>

// The rules for GPU jobs that concern several nodes together. NodeFit has those for one node.
namespace toroid {

using PlaceOnNodes = absl::FunctionRef<std::optional<Allocation>(const Demand&)>;

/// Returns whether the job must go through placeGpuJob(). A job with one task on one node does only if it starts now.
bool needsGpuPlacement(const Demand& demand, const NodeKinds& kinds);

/// Places the job with `place`, which is called with changed demands.
std::optional<Allocation> placeGpuJob(Demand demand, const Resources& busy, const ClusterConfig& config,
                                      const NodeKinds& kinds, PlaceOnNodes place);

/// If the job lacks room only because of how its GPUs must lie, returns which rule that is; otherwise empty text.
std::string brokenGpuRule(Demand demand, const Resources& busy, const Hardware& hardware);

/// Adds what the job's GRES options ask for to the size with which it waits. As in Slurm, that leaves out DefCpuPerGPU
/// and DefMemPerGPU.
void addGresToSize(JobSize& size, const JobRequest& request, const NodeSharingRules& use, const SelectConfig& select);

} // namespace toroid
