// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_config.h"
#include "cluster/job.h"

namespace toroid {

/// The adapter resources that a step could be given now, or why it must wait.
struct SwitchOffer {
    std::vector<AdapterAllocation> adapterAllocations;
    /// What the step lacks, or empty if it can start. `holders` lists the jobs that have what it lacks.
    std::string shortage;
    std::vector<JobId> holders;
};

/// A SwitchPlugin implements one SwitchType, so that the scheduler needn't understand `--network`. A new plugin is made
/// for each decision and told what the running steps hold, so nothing has to be released when a step ends.
class SwitchPlugin {
public:
    /// The configuration must outlive the plugin.
    static std::unique_ptr<SwitchPlugin> of(const ClusterConfig& config);
    virtual ~SwitchPlugin() = default;

    /// Returns those of `nodes` that could each serve this many tasks when idle. The error says why none could.
    [[nodiscard]] virtual Result<Bitset> nodesWithCapacity(std::string_view network, int tasks,
                                                           const Bitset& nodes) const = 0;

    /// Marks the step's adapter allocations as taken. Fails if one names an adapter or a resource that isn't
    /// configured.
    virtual Result<> markTaken(JobId job, const Step& step) = 0;

    /// Returns what the step would get now. Fails if it couldn't start even on an idle switch.
    [[nodiscard]] virtual Result<SwitchOffer> offer(JobId job, const Step& step) const = 0;
};

} // namespace toroid
