// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/bitset.h"
#include "base/text.h"
#include "base/time.h"

#include <optional>
#include <vector>

namespace toroid {

struct NodeConfig;

/// The GRES of a KNL's high-bandwidth memory, in bytes.
constexpr std::string_view hbmGres = "hbm";

/// Features of which a node has one at a time, and which a reboot can change.
struct ModeGroup {
    /// `MCDRAM`, `NUMA`, or the name of a helper program.
    std::string name;
    Words modes;
    /// What a reboot into other modes sets this group to. If empty, the node keeps its mode.
    std::string fallback;
};

/// Nodes that are in, or are to get, the same modes. These are in the order of their groups.
struct NodeModes {
    Bitset nodes;
    Words modes;

    bool operator==(const NodeModes&) const = default;
};

/// Gives the nodes these modes, in a list that has each node and each set of modes once.
void assignModes(std::vector<NodeModes>& list, const NodeModes& change);

struct HelperProgram {
    Bitset nodes;
    Words features;
    std::string path;
};

/// The programs that change modes on real hardware. Nothing runs them unless ExecutionConfig::drivesModes.
struct ModePrograms {
    enum class KnlTool : std::uint8_t { None = 0, IntelSyscfg = 1, DellSyscfg = 2, Capmc = 3 };

    KnlTool knlTool = KnlTool::None;
    std::string toolPath;
    int toolTimeoutMilliseconds = 1000;
    int retries = 4;
    Seconds pollInterval{45};
    std::string rebootProgram;
    std::vector<HelperProgram> helpers;
    /// ExecTime.
    Seconds helperTimeout{10};
};

/// The node features plugins, power saving, and what toroid.conf says of reboots. The modes that a node offers are
/// among its NodeConfig::features.
struct ModeConfig {
    /// With a KNL plugin, the first two are MCDRAM and NUMA.
    std::vector<ModeGroup> groups;
    bool isKnl = false;
    /// AllowUserBoot; empty for all.
    Words bootUsers;
    /// Has every node, unless there are no groups.
    std::vector<NodeModes> initial;
    std::int64_t mcdramMb = 16'384;

    Seconds rebootTime{1200};
    /// BootTime: the least that backfill allows for.
    Seconds expectedBootTime{};
    /// A boot that takes longer has failed.
    std::optional<Seconds> bootTimeout;
    double bootFailurePercent = 0;
    Bitset unbootable;

    /// How long a node is idle before it is powered down.
    std::optional<Seconds> suspendTime;
    Bitset neverSuspended;

    /// Off to see what placement would cost if it ignored the nodes' present modes.
    bool isAware = true;
    /// DebugFlags=NodeFeatures.
    bool logs = false;
    ModePrograms programs;

    /// Null for a feature that never changes.
    [[nodiscard]] const ModeGroup* groupOf(std::string_view feature) const;
    /// The modes of `over`, and for the other groups those of `under`. What is no mode is left out.
    [[nodiscard]] Words overlaid(const Words& under, const Words& over) const;
    /// Nothing if the node doesn't offer the wanted modes.
    [[nodiscard]] std::optional<Words> afterReboot(const NodeConfig& node, const Words& present,
                                                   const Words& wanted) const;
    /// The part of MCDRAM that jobs can ask for; nothing without an MCDRAM mode.
    [[nodiscard]] std::optional<std::int64_t> hbmBytes(const Words& modes) const;
    /// The node with the HBM and the sockets that it has in these modes.
    [[nodiscard]] NodeConfig shaped(NodeConfig node, const Words& modes) const;
};

} // namespace toroid
