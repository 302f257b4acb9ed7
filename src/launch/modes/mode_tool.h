// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_config.h"
#include "launch/modes/tool_runner.h"

namespace toroid {

/// What programs have said of some nodes, by the nodes' numbers.
struct ModeReport {
    std::map<int, Words> modes;
    /// The first thing that went wrong with each.
    std::map<int, std::string> failures;

    void addModes(int node, const Result<Words>& found);
    void addOutcome(const Bitset& nodes, const Result<>& outcome);
    [[nodiscard]] Bitset failed() const;
    /// Of these nodes, as far as they have answered.
    [[nodiscard]] std::vector<NodeModes> modesOf(const Bitset& nodes) const;
    /// One line: `n[1-2]: cause; n3: other cause`.
    [[nodiscard]] std::string failureText(const NodeTable& table) const;
};

/// A program that knows some of the nodes' modes. The configuration and the runner must outlive it.
class ModeTool {
public:
    ModeTool() = default;
    ModeTool(const ModeTool&) = delete;
    ModeTool& operator=(const ModeTool&) = delete;
    virtual ~ModeTool() = default;

    /// These two pass over the nodes and modes that aren't its own.
    virtual void read(const Bitset& nodes, ModeReport& report) const = 0;
    /// For the next boot.
    virtual void set(const Bitset& nodes, const Words& modes, ModeReport& report) const = 0;
};

/// What reboots nodes.
class PowerTool {
public:
    PowerTool() = default;
    PowerTool(const PowerTool&) = delete;
    PowerTool& operator=(const PowerTool&) = delete;
    virtual ~PowerTool() = default;

    /// Whether it has the program that it needs.
    [[nodiscard]] virtual Result<> check() const = 0;
    virtual void reboot(const Bitset& nodes, ModeReport& report) const = 0;
    /// Does nothing if it has no means to.
    virtual void powerOff(const Bitset& nodes, ModeReport& report) const = 0;
    /// Reports as failed those that aren't up from a reboot that began at `since`.
    virtual void checkUp(const Bitset& nodes, Time since, ModeReport& report) const = 0;
    /// How long to wait before asking, after so many rounds of asking.
    [[nodiscard]] virtual std::chrono::milliseconds pauseAfter(int rounds) const = 0;
};

/// Intel's or Dell's, as the configuration says.
std::unique_ptr<ModeTool> syscfgTool(const ClusterConfig& config, const ToolRunner& runner);
std::unique_ptr<ModeTool> capmcModeTool(const ClusterConfig& config, const ToolRunner& runner);
std::unique_ptr<ModeTool> helperTool(const ClusterConfig& config, const ToolRunner& runner);
std::unique_ptr<PowerTool> capmcPowerTool(const ClusterConfig& config, const ToolRunner& runner);
std::unique_ptr<PowerTool> rebootProgramTool(const ClusterConfig& config, const ToolRunner& runner);

/// Those among the nodes that offer a mode of the KNL plugin.
Bitset knlNodesAmong(const Bitset& nodes, const ClusterConfig& config);

} // namespace toroid
