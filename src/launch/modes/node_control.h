// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/node_activity.h"
#include "launch/modes/mode_tool.h"

#include <functional>

namespace toroid {

/// Reads and changes the modes of real nodes, with the programs that the configuration names. Every call blocks. Unless
/// ExecutionConfig::drivesModes is set, no program is run and every node fails. The configuration must outlive this
/// object.
class NodeControl {
public:
    NodeControl(const ClusterConfig& config, ToolRunner runner);
    NodeControl(const NodeControl&) = delete;
    NodeControl& operator=(const NodeControl&) = delete;

    [[nodiscard]] ModeReport read(const Bitset& nodes) const;
    [[nodiscard]] ModeReport powerOff(const Bitset& nodes) const;

    /// Sets the modes, and reboots the nodes on which that worked.
    [[nodiscard]] ModeReport beginBoot(const Boot& boot) const;
    /// Polls the nodes once, and reports as failed those that aren't back up in the boot's modes.
    [[nodiscard]] ModeReport pollBootedNodes(const Bitset& nodes, const Boot& boot) const;
    /// Polls until each node that hasn't failed is back up in the boot's modes, or the runner's deadline passes. It
    /// stops waiting for nodes that `awaitedNodes` no longer returns. `report` is the result of beginBoot().
    [[nodiscard]] ModeReport awaitBoot(const Boot& boot, ModeReport report,
                                       const std::function<Bitset()>& awaitedNodes) const;

private:
    [[nodiscard]] Result<> checkEnabled() const;

    const ClusterConfig& m_config;
    ToolRunner m_runner;
    std::vector<std::unique_ptr<ModeTool>> m_tools;
    std::unique_ptr<PowerTool> m_power;
};

} // namespace toroid
