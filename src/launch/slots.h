// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "launch/records.h"

#include <span>

/// A slot is one numbered CPU or GPU. These functions hand out slots: a node's to jobs, a job's to its steps, and a
/// step's to its tasks.
namespace toroid {

/// Counts how many jobs or steps have each CPU and each GPU.
struct SlotUse {
    std::map<int, int> cpus;
    std::map<int, int> gpus;

    void add(std::span<const NodeSlots> nodes);
};

/// Returns the `request.count` least used of the request's choices, preferring low numbers. The result is sorted.
std::vector<int> pickLeastUsed(const SlotRequest& request, const std::map<int, int>& usesByNumber);

/// Returns the CPUs and GPUs of all the nodes as one sorted set of each.
NodeSlots mergedSlots(std::span<const NodeSlots> nodes);

/// Chooses a step's CPUs and GPUs. Steps never wait for each other, so they share some if the job has too few.
std::vector<NodeSlots> chooseStepSlots(const StepSpec& step, const RunSpec& run, const SlotUse& useByOtherSteps);

/// Returns the CPUs and GPUs of each of the step's tasks.
std::vector<NodeSlots> chooseTaskSlots(const StepSpec& step, const std::vector<NodeSlots>& stepNodes);

/// Sets the SLURM_* variables for the step's CPUs and GPUs on a node, and CUDA_VISIBLE_DEVICES and its ROCm counterpart
/// to `ownGpus`.
void setSlotVariables(Environment& environment, const RunSpec& run, const NodeSlots& stepNode,
                      const std::vector<int>& ownGpus);

/// CUDA and ROCm count only the GPUs that a process may open, so the numbers in their variables become positions in
/// `openableGpus`. An empty list changes nothing.
void renumberVisibleGpus(Environment& environment, const std::vector<int>& openableGpus);

} // namespace toroid
