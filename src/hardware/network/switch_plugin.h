// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_config.h"
#include "cluster/job.h"

namespace toroid {

/// What the switch can do for a step now.
struct SwitchOffer {
    std::vector<NetworkGrant> grants;
    /// Empty if the step can start; otherwise what it lacks, and who has that.
    std::string shortage;
    std::vector<JobId> holders;
};

/// SwitchType. The scheduler hands it steps, and reads neither their `network` nor their `grants`. It remembers nothing
/// from one decision to the next: a new one is told what the live steps hold, so nothing can leak.
class SwitchPlugin {
public:
    /// It refers to `config`.
    static std::unique_ptr<SwitchPlugin> of(const ClusterConfig& config);
    virtual ~SwitchPlugin() = default;

    /// Those of `nodes` that could, if idle, serve so many tasks each. The error says why none could.
    [[nodiscard]] virtual Result<Bitset> nodesServing(std::string_view network, int tasks,
                                                      const Bitset& nodes) const = 0;

    /// Counts the step's grants as taken. Fails if the configuration lacks some of them.
    virtual Result<> hold(JobId job, const Step& step) = 0;

    /// Fails if the step could not start even if nothing were held.
    [[nodiscard]] virtual Result<SwitchOffer> offer(JobId job, const Step& step) const = 0;
};

} // namespace toroid
