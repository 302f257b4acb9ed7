// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "hardware/nodes/node_picker.h"

#include <deque>

namespace toroid {

/// Splits each NodeKind by the modes that its nodes are in, and adds a kind for each way to reboot them for one job.
/// Only the nodes that meet the job's FeatureChoice are kept.
class ModeKinds {
public:
    ModeKinds(const ModeConfig& config, const std::vector<NodeKind>& kinds, const Demand& demand,
              const FeatureChoice& choice, const Bitset& busy);

    /// Returns the kinds that need no boot.
    [[nodiscard]] std::vector<NodeKind> ready() const;
    [[nodiscard]] const std::vector<NodeKind>& all() const { return m_kinds; }

private:
    [[nodiscard]] std::vector<Words> rebootTargets() const;
    void addReboots(const NodeKind& kind, std::span<const NodeModes> currentModes, const Words& target);
    void addKind(const NodeKind& kind, const NodeModes& part, Readiness readiness);

    const ModeConfig& m_config;
    const Demand& m_demand;
    const FeatureChoice& m_choice;
    /// With ModeAware=NO, a job that names modes treats all idle nodes alike, whatever their present modes.
    bool m_ignoresPresentModes = false;
    /// Owns the configurations that the kinds in m_kinds point to.
    std::deque<NodeConfig> m_samples;
    std::vector<NodeKind> m_kinds;
};

} // namespace toroid
