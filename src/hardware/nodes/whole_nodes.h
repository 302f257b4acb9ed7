// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "hardware/hardware.h"

namespace toroid {

/// select/linear: a job gets whole nodes, those of lowest weight first.
class WholeNodes final : public Hardware {
public:
    explicit WholeNodes(std::shared_ptr<const ClusterConfig> config);

    [[nodiscard]] Result<JobSize> measure(const JobRequest& request, const Bitset& nodes,
                                          const Bitset& required) const override;
    [[nodiscard]] std::optional<Allocation> place(const Demand& demand, const Resources& busy) const override;
    [[nodiscard]] std::string explainMisfit(const Demand& demand) const override;
    [[nodiscard]] bool nodesAreInterchangeable() const override { return m_byWeight.size() == 1; }

private:
    /// Nodes that a job can't tell apart. Working kind by kind keeps placement independent of the node count.
    struct Kind {
        const NodeConfig* sample = nullptr;
        Bitset nodes;
    };

    [[nodiscard]] static std::optional<Allocation> fill(const std::vector<Kind>& kinds, const Demand& demand,
                                                        const Bitset& free);

    std::shared_ptr<const ClusterConfig> m_config;
    std::vector<Kind> m_byWeight;
};

} // namespace toroid
