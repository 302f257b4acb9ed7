// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "hardware/nodes/node_picker.h"

#include <deque>

namespace toroid {

/// Splits kinds of nodes by the modes that they are in, and adds a kind for each way to reboot them for one job.
/// Only what meets the choice is kept.
class ModeKinds {
public:
    ModeKinds(const ModeConfig& config, const std::vector<NodeKind>& kinds, const Demand& demand,
              const FeatureChoice& choice, const Bitset& busy);

    /// Those that could start at once.
    [[nodiscard]] std::vector<NodeKind> ready() const;
    [[nodiscard]] const std::vector<NodeKind>& all() const { return m_kinds; }

private:
    [[nodiscard]] std::vector<Words> wishes() const;
    void addReboots(const NodeKind& kind, std::span<const NodeModes> present, const Words& wish);
    void add(const NodeKind& kind, const NodeModes& part, Readiness readiness);

    const ModeConfig& m_config;
    const Demand& m_demand;
    const FeatureChoice& m_choice;
    /// With ModeAware=NO, idle nodes are all alike to a job that names modes.
    bool m_isBlind = false;
    std::deque<NodeConfig> m_samples;
    std::vector<NodeKind> m_kinds;
};

} // namespace toroid
