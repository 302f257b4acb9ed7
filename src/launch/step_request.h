// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "commands/core/options.h"
#include "launch/records.h"

namespace toroid {

/// Works out from srun's options how much of its job's CPUs, memory and GPUs a step needs.
struct StepRequest {
    const Step& step;
    const JobRequest& request;
    const Options& options;
    const Job& job;
    const RunSpec& run;
    const ClusterConfig& config;

    /// Fills in `nodes`, `cpusPerTask`, `gpusPerTask` and `memoryMb` of `spec`. Fails if the job has too few GPUs.
    [[nodiscard]] Result<> describeNeeds(const Words& nodeNames, StepSpec& spec) const;

private:
    [[nodiscard]] bool hasWholeJob() const;
    [[nodiscard]] bool takesOnlyCpusOfTasks() const;
    [[nodiscard]] std::int64_t ownMemoryLimit() const;
    [[nodiscard]] std::vector<int> gpusOfType(const NodeSlots& node, const std::string& type) const;
    [[nodiscard]] Result<> addGpus(const GresRequest& gpus, const std::vector<NodeSlots>& jobNodes,
                                   std::vector<StepNodeRequest>& nodes) const;
    [[nodiscard]] std::int64_t tasksOn(std::size_t nodeIndex) const;
};

} // namespace toroid
