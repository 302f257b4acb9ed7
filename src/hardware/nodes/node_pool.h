// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "hardware/features/mode_driver.h"
#include "hardware/nodes/node_picker.h"

namespace toroid {

/// A NodePool is an ordinary cluster under select/linear, cons_res or cons_tres, with or without a network topology.
class NodePool final : public Hardware {
public:
    explicit NodePool(std::shared_ptr<const ClusterConfig> config);

    [[nodiscard]] Result<JobSize> measure(const JobRequest& request, const Bitset& nodes, const Bitset& required,
                                          const NodeSharingRules& use) const override;
    [[nodiscard]] std::optional<Allocation> place(const Demand& demand, const Resources& busy) const override;
    [[nodiscard]] bool hasRoomFor(const Resources& wanted, const Resources& busy) const override;
    [[nodiscard]] std::string whyItCannotFit(const Demand& demand) const override;
    [[nodiscard]] std::optional<int> maxSharedCpus(const Demand& demand) const override;
    void limitGrowth(Demand& demand, int nodeCount) const override;
    [[nodiscard]] Resources resourcesToKeepFree(Allocation&& allocation, const Demand& demand) const override;
    [[nodiscard]] bool nodesAreInterchangeable() const override;
    /// Under enforced binding, a job whose GPUs are pushed onto more sockets gets the CPUs of all those.
    [[nodiscard]] bool startCanMakeRoom() const override { return m_config->select.enforcesGresBinding; }
    [[nodiscard]] const NodeKinds* sharedNodeKinds() const override;

    [[nodiscard]] Seconds longestOverhead(const JobRequest& request, const JobSize& size) const override;
    [[nodiscard]] const ModeDriver* modeDriver() const override { return m_driver.get(); }

private:
    [[nodiscard]] std::optional<Allocation> placeOnNodes(const Demand& demand, const Resources& busy) const;
    [[nodiscard]] std::optional<Allocation> placeInListedSize(const Demand& demand, const Resources& busy) const;
    [[nodiscard]] std::optional<Allocation> placeInAnySize(const Demand& demand, const Resources& busy) const;
    [[nodiscard]] std::optional<Allocation> placeOnLowestFreeNodes(const Demand& demand, const Resources& busy) const;
    [[nodiscard]] std::optional<Allocation> placeInModes(const Demand& demand, const Resources& busy) const;
    [[nodiscard]] std::optional<Allocation> placeWithChoice(const NodePicker& picker, const Demand& demand,
                                                            const FeatureChoice& choice) const;

    std::shared_ptr<const ClusterConfig> m_config;
    std::unique_ptr<ModeDriver> m_driver = ModeDriver::of(*m_config);
    NodeKinds m_kinds;
};

} // namespace toroid
