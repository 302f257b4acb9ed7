// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "hardware/network/network_request.h"
#include "hardware/network/switch_plugin.h"

namespace toroid {

std::span<const Adapter> adaptersOf(int node, const ClusterConfig& config);

/// Implements switch/nrt (IBM's Network Resource Table), which gives a step the lowest free windows, CAUs and immediate
/// slots of each adapter.
class NrtSwitch : public SwitchPlugin {
public:
    explicit NrtSwitch(const ClusterConfig& config)
        : m_config(config)
    {
    }

    [[nodiscard]] Result<Bitset> nodesWithCapacity(std::string_view network, int tasks,
                                                   const Bitset& nodes) const override;
    Result<> markTaken(JobId job, const Step& step) override;
    [[nodiscard]] Result<SwitchOffer> offer(JobId job, const Step& step) const override;

private:
    /// What the running steps hold of one adapter.
    struct AdapterUsage {
        AdapterAllocation resources;
        std::vector<JobId> jobs;
        std::optional<JobId> dedicatedTo;
    };

    /// A NodeRequest is what a step asks of one node.
    struct NodeRequest {
        const NetworkRequest& request;
        JobId job = 0;
        int node = 0;
        int tasks = 0;
    };

    /// Returns the node's adapters of this type that could serve the request when idle. Fails if there is none or, if
    /// the request uses every adapter (`sn_all`), if any is too small.
    [[nodiscard]] Result<std::vector<const Adapter*>> adaptersLargeEnoughFor(const NodeRequest& nodeRequest,
                                                                             AdapterType type) const;
    [[nodiscard]] Result<AdapterType> chooseAdapterType(const NetworkRequest& request, const Bitset& nodes) const;
    [[nodiscard]] const AdapterUsage& usageOf(int node, const Adapter& adapter) const;
    /// Says what the request lacks on the adapter now. Empty if it lacks nothing.
    [[nodiscard]] std::string shortageOn(const Adapter& adapter, const NodeRequest& nodeRequest) const;
    void addToOffer(const Adapter& adapter, const NodeRequest& nodeRequest, SwitchOffer& offer) const;

    const ClusterConfig& m_config;
    std::map<std::pair<int, const Adapter*>, AdapterUsage> m_usageByAdapter;
};

} // namespace toroid
