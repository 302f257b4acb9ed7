// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_config.h"
#include "launch/modes/tool_runner.h"

namespace toroid {

/// The modes and errors that syscfg, capmc or the helper programs reported, by node number.
struct ModeReport {
    std::map<int, Words> modes;
    /// The first error for each node.
    std::map<int, std::string> failures;

    void addModes(int node, const Result<Words>& reportedModes);
    void addIfFailed(const Bitset& nodes, const Result<>& outcome);
    [[nodiscard]] Bitset failed() const;
    /// Groups the nodes by their modes. Nodes that reported none are left out.
    [[nodiscard]] std::vector<NodeModes> modesOf(const Bitset& nodes) const;
    /// Returns one line such as `n[1-2]: cause; n3: other cause`.
    [[nodiscard]] std::string failureText(const NodeTable& table) const;
};

/// A program that reads and sets node modes. It skips nodes and modes that it isn't responsible for. The configuration
/// and the runner must outlive it.
class ModeTool {
public:
    ModeTool() = default;
    ModeTool(const ModeTool&) = delete;
    ModeTool& operator=(const ModeTool&) = delete;
    virtual ~ModeTool() = default;

    virtual void read(const Bitset& nodes, ModeReport& report) const = 0;
    /// Sets the modes for the next boot.
    virtual void set(const Bitset& nodes, const Words& modes, ModeReport& report) const = 0;
};

/// A program that reboots nodes and powers them off.
class PowerTool {
public:
    PowerTool() = default;
    PowerTool(const PowerTool&) = delete;
    PowerTool& operator=(const PowerTool&) = delete;
    virtual ~PowerTool() = default;

    /// Fails if the program isn't configured or can't be run.
    [[nodiscard]] virtual Result<> check() const = 0;
    virtual void reboot(const Bitset& nodes, ModeReport& report) const = 0;
    /// Does nothing if the program can't power nodes off.
    virtual void powerOff(const Bitset& nodes, ModeReport& report) const = 0;
    /// Reports as failed the nodes that aren't back up from a reboot that began at `since`.
    virtual void checkNodesAreUp(const Bitset& nodes, Time since, ModeReport& report) const = 0;
    /// How long to wait before the next checkNodesAreUp(), when it has already been called `checksSoFar` times.
    [[nodiscard]] virtual std::chrono::milliseconds delayBeforeNextCheck(int checksSoFar) const = 0;
};

/// Drives Intel's or Dell's syscfg, as the configuration says.
std::unique_ptr<ModeTool> syscfgTool(const ClusterConfig& config, const ToolRunner& runner);
std::unique_ptr<ModeTool> capmcModeTool(const ClusterConfig& config, const ToolRunner& runner);
std::unique_ptr<ModeTool> helperTool(const ClusterConfig& config, const ToolRunner& runner);
std::unique_ptr<PowerTool> capmcPowerTool(const ClusterConfig& config, const ToolRunner& runner);
std::unique_ptr<PowerTool> rebootProgramTool(const ClusterConfig& config, const ToolRunner& runner);

/// Returns those of the nodes that offer a KNL mode.
Bitset knlNodesAmong(const Bitset& nodes, const ClusterConfig& config);

} // namespace toroid
