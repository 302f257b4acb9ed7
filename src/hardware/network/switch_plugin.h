// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_config.h"
#include "cluster/job.h"

namespace toroid {

/// A SwitchOffer says what the switch could grant a step now.
struct SwitchOffer {
    std::vector<AdapterAllocation> adapterAllocations;
    /// What the step lacks, or empty if it can start. `holders` lists the jobs that have what it lacks.
    std::string shortage;
    std::vector<JobId> holders;
};

/// A SwitchPlugin implements one SwitchType, so that the scheduler needn't understand `--network`. A new plugin is made
/// for each decision and told what the live steps hold, so no grant can leak.
class SwitchPlugin {
public:
    /// The configuration must outlive the plugin.
    static std::unique_ptr<SwitchPlugin> of(const ClusterConfig& config);
    virtual ~SwitchPlugin() = default;

    /// Returns those of `nodes` that could each serve this many tasks when idle. The error says why none could.
    [[nodiscard]] virtual Result<Bitset> nodesWithCapacity(std::string_view network, int tasks,
                                                           const Bitset& nodes) const = 0;

    /// Marks the step's grants as taken. Fails if the configuration lacks some of them.
    virtual Result<> markTaken(JobId job, const Step& step) = 0;

    /// Returns the grants that the step would get now. Fails if it couldn't start even on an idle switch.
    [[nodiscard]] virtual Result<SwitchOffer> offer(JobId job, const Step& step) const = 0;
};

} // namespace toroid
