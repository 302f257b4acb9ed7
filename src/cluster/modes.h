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

/// Returns whether the node is a 68-core KNL. Its NUMA clusters in snc4 have 18 or 16 cores, and Slurm counts 16 for
/// each.
bool hasUnevenNumaDomains(const NodeConfig& node);

/// A set of mutually exclusive node features, called modes. A reboot can change which one a node has.
struct ModeGroup {
    /// `MCDRAM`, `NUMA`, or the name of a helper program.
    std::string name;
    Words modes;
    /// The mode that this group gets when a reboot names only other groups' modes. If empty, the node keeps its mode.
    std::string fallback;
};

/// Nodes that have, or will get, the same modes. The modes are in the order of their groups.
struct NodeModes {
    Bitset nodes;
    Words modes;

    bool operator==(const NodeModes&) const = default;
};

/// Records a change of modes in `list`, which keeps each node, and each set of modes, in one entry only.
void assignModes(std::vector<NodeModes>& list, const NodeModes& change);

struct HelperProgram {
    Bitset nodes;
    Words features;
    std::string path;
};

/// The programs that change modes on real hardware. They run only if ExecutionConfig::drivesModes is set.
struct ModePrograms {
    enum class KnlTool : std::uint8_t { None = 0, IntelSyscfg = 1, DellSyscfg = 2, Capmc = 3 };

    KnlTool knlTool = KnlTool::None;
    std::string toolPath;
    int toolTimeoutMilliseconds = 1000;
    /// CapmcRetries and CapmcPollFreq.
    int retries = 4;
    Seconds pollInterval{45};
    std::string rebootProgram;
    std::vector<HelperProgram> helpers;
    /// ExecTime of helpers.conf.
    Seconds helperTimeout{10};
};

/// The power saving of nodes whose partitions have their own times.
struct SuspendRule {
    Bitset nodes;
    /// `unlimited` for nodes that are never powered down for being idle.
    Seconds idleTime = unlimited;
    Seconds timeout{};
};

/// The settings of the node features plugins and of power saving, and the reboot settings of toroid.conf. The modes
/// that a node supports are among its NodeConfig::features.
struct ModeConfig {
    /// With a KNL plugin, the first two are MCDRAM and NUMA.
    std::vector<ModeGroup> groups;
    bool isKnl = false;
    /// AllowUserBoot. An empty list allows all users.
    Words bootUsers;
    /// The modes that each node starts in. Empty if there are no groups.
    std::vector<NodeModes> initial;
    std::int64_t mcdramMb = 16'384;
    /// The nodes that register fewer cores in snc4 than are configured, and so go DOWN. Empty with config_overrides.
    Bitset nodesLosingCoresInSnc4;

    /// NodeRebootTime: how long an emulated boot takes.
    Seconds rebootTime{1200};
    /// BootTime: the shortest time that backfill allows for a reboot.
    Seconds expectedBootTime{};
    /// A boot that takes longer than this has failed.
    std::optional<Seconds> bootTimeout;
    double bootFailurePercent = 0;
    /// FailsToBoot: the nodes whose emulated boots always fail.
    Bitset unbootable;

    /// How long a node is idle before it is powered down.
    std::optional<Seconds> suspendTime;
    /// SuspendExcNodes and SuspendExcParts: the nodes that power saving leaves on.
    Bitset neverSuspended;
    /// SuspendExcStates, in lower case.
    Words statesNeverSuspended;
    /// SuspendTimeout: how long a node is POWERING_DOWN, and can't be woken.
    Seconds suspendTimeout{};
    /// If not empty, every node is in one of these, and they replace `suspendTime` and `suspendTimeout`.
    std::vector<SuspendRule> suspendRules;
    /// SuspendRate and ResumeRate, in nodes a minute; 0 for no limit.
    int suspendRate = 0;
    int resumeRate = 0;
    /// SlurmctldParameters=idle_on_node_suspend: powering a node down puts it back in service.
    bool resumesSuspendedNodes = false;

    /// Whether placement prefers nodes that are already in the requested modes. Simulations turn it off to measure the
    /// benefit.
    bool prefersCurrentModes = true;
    /// DebugFlags=NodeFeatures.
    bool debugNodeFeatures = false;
    ModePrograms programs;

    /// Returns `suspendRules`, or else one rule for all of these nodes.
    [[nodiscard]] std::vector<SuspendRule> suspendRulesFor(int nodeCount) const;
    /// Returns how long ResumeRate can delay a boot on a cluster of this size.
    [[nodiscard]] Seconds longestResumeDelay(int nodeCount) const;
    /// Returns null for a static feature, which is one that no reboot changes.
    [[nodiscard]] const ModeGroup* groupOf(std::string_view feature) const;
    /// Merges two lists of modes. For each group, the mode in `overrides` wins over the one in `baseModes`. Static
    /// features are dropped.
    [[nodiscard]] Words mergeModes(const Words& baseModes, const Words& overrides) const;
    /// Returns the node's modes after a reboot into `requestedModes`, or nothing if it doesn't support them.
    [[nodiscard]] std::optional<Words> afterReboot(const NodeConfig& node, const Words& currentModes,
                                                   const Words& requestedModes) const;
    /// Returns how much MCDRAM jobs can request in these modes, or nothing if they include no MCDRAM mode.
    [[nodiscard]] std::optional<std::int64_t> hbmBytes(const Words& modes) const;
    /// Returns the nodes that go DOWN because they register too few cores in snc4.
    [[nodiscard]] Bitset nodesThatLoseCores(const NodeModes& nodes) const;
    /// Returns the node with the HBM and the sockets that it has in these modes.
    [[nodiscard]] NodeConfig withModes(NodeConfig node, const Words& modes) const;
};

} // namespace toroid
