// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "launch/records.h"

#include <span>

/// Hands out particular CPUs and GPUs: a node's to jobs, a job's to its steps, and a step's to its tasks.
namespace toroid {

/// Counts how many jobs or steps have each CPU and each GPU.
struct SlotUse {
    std::map<int, int> cpus;
    std::map<int, int> gpus;

    void add(std::span<const NodeSlots> nodes);
};

/// Returns the choices that are used least, and of equally used ones the lowest. The result is sorted.
std::vector<int> pickLeastUsed(const SlotRequest& request, const std::map<int, int>& usesByNumber);

/// Returns the CPUs and GPUs of all the nodes as one sorted set of each.
NodeSlots mergedSlots(std::span<const NodeSlots> nodes);

/// Chooses a step's CPUs and GPUs. Steps never wait for each other, so they share some if the job has too few.
std::vector<NodeSlots> chooseStepSlots(const StepSpec& step, const RunSpec& run, const SlotUse& useByOtherSteps);

/// Returns the CPUs and GPUs of each of the step's tasks.
std::vector<NodeSlots> chooseTaskSlots(const StepSpec& step, const std::vector<NodeSlots>& stepNodes);

/// Sets the variables that describe what a step has on a node, and which of those GPUs are for this process.
void setSlotVariables(Environment& environment, const RunSpec& run, const NodeSlots& stepNode,
                      const std::vector<int>& ownGpus);

/// CUDA and ROCm count only the GPUs that a process may open, so the numbers in their variables become positions in
/// `openableGpus`. An empty list changes nothing.
void renumberVisibleGpus(Environment& environment, const std::vector<int>& openableGpus);

} // namespace toroid
