// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/node_activity.h"
#include "launch/modes/mode_tool.h"

#include <functional>

namespace toroid {

/// Reads and changes real nodes' modes, with the programs that the configuration names. Every call blocks. Unless
/// ExecutionConfig::drivesModes, it runs nothing, and every node fails. The configuration must outlive it.
class NodeControl {
public:
    NodeControl(const ClusterConfig& config, ToolRunner runner);
    NodeControl(const NodeControl&) = delete;
    NodeControl& operator=(const NodeControl&) = delete;

    [[nodiscard]] ModeReport read(const Bitset& nodes) const;
    [[nodiscard]] ModeReport powerOff(const Bitset& nodes) const;

    /// Sets the modes, and reboots the nodes on which that worked.
    [[nodiscard]] ModeReport beginBoot(const Boot& boot) const;
    /// Asks once. Those that aren't back in the boot's modes have failed.
    [[nodiscard]] ModeReport readBack(const Bitset& nodes, const Boot& boot) const;
    /// Asks until each of the nodes that haven't failed is back in the boot's modes, or the runner's time is up.
    /// Nodes that `stillWanted` no longer gives are not waited for.
    [[nodiscard]] ModeReport awaitBoot(const Boot& boot, ModeReport report,
                                       const std::function<Bitset()>& stillWanted) const;

private:
    [[nodiscard]] Result<> checkEnabled() const;

    const ClusterConfig& m_config;
    ToolRunner m_runner;
    std::vector<std::unique_ptr<ModeTool>> m_tools;
    std::unique_ptr<PowerTool> m_power;
};

} // namespace toroid
