// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/modes.h"

#include "cluster/node.h"

#include <algorithm>

namespace toroid {
namespace {

/// The cores of a 68-core KNL, and how many of them Slurm counts in snc4.
constexpr int unevenKnlCores = 68;
constexpr int unevenKnlCoresInSnc4 = 64;
constexpr int knlThreadsPerCore = 4;

const std::string* findModeOfGroup(const Words& words, const ModeGroup& group)
{
    const auto found = std::ranges::find_first_of(words, group.modes);
    return found != words.end() ? &*found : nullptr;
}

} // namespace

bool hasUnevenNumaDomains(const NodeConfig& node)
{
    return node.sockets * node.coresPerSocket == unevenKnlCores || node.cpus == unevenKnlCores * knlThreadsPerCore;
}

void assignModes(std::vector<NodeModes>& list, const NodeModes& change)
{
    for (auto& entry : list)
        entry.nodes -= change.nodes;
    auto position = std::ranges::lower_bound(list, change.modes, {}, &NodeModes::modes);
    if (position == list.end() || position->modes != change.modes)
        position = list.insert(position, {{}, change.modes});
    position->nodes |= change.nodes;
    std::erase_if(list, [](const NodeModes& entry) { return entry.nodes.empty(); });
}

std::vector<SuspendRule> ModeConfig::suspendRulesFor(int nodeCount) const
{
    if (!suspendRules.empty())
        return suspendRules;
    return {{Bitset::filled(nodeCount), suspendTime.value_or(unlimited), suspendTimeout}};
}

Seconds ModeConfig::longestResumeDelay(int nodeCount) const
{
    return std::chrono::minutes(resumeRate > 0 ? std::max(0, nodeCount - 1) / resumeRate : 0);
}

const ModeGroup* ModeConfig::groupOf(std::string_view feature) const
{
    const auto found =
        std::ranges::find_if(groups, [&](const ModeGroup& group) { return contains(group.modes, feature); });
    return found != groups.end() ? &*found : nullptr;
}

Words ModeConfig::mergeModes(const Words& baseModes, const Words& overrides) const
{
    Words modes;
    for (const auto& group : groups) {
        if (const auto* mode =
                findModeOfGroup(findModeOfGroup(overrides, group) != nullptr ? overrides : baseModes, group))
            modes.push_back(*mode);
    }
    return modes;
}

std::optional<Words> ModeConfig::afterReboot(const NodeConfig& node, const Words& currentModes,
                                             const Words& requestedModes) const
{
    if (!std::ranges::all_of(requestedModes, [&](const std::string& mode) { return contains(node.features, mode); }))
        return std::nullopt;
    // Only the KNL groups have a fallback. A reboot that names only a helper program's modes doesn't reset the KNL
    // modes.
    const bool resetsOtherGroups = std::ranges::any_of(groups, [&](const ModeGroup& group) {
        return !group.fallback.empty() && findModeOfGroup(requestedModes, group) != nullptr;
    });
    auto newModes = requestedModes;
    for (const auto& group : groups) {
        if (resetsOtherGroups && contains(node.features, group.fallback))
            newModes.push_back(group.fallback);
    }
    return mergeModes(currentModes, newModes);
}

std::optional<std::int64_t> ModeConfig::hbmBytes(const Words& modes) const
{
    const auto* mcdramMode = isKnl && !groups.empty() ? findModeOfGroup(modes, groups.front()) : nullptr;
    if (mcdramMode == nullptr)
        return std::nullopt;
    const int quartersUsableAsMemory = *mcdramMode == "cache"                              ? 0
                                       : *mcdramMode == "split"                            ? 3
                                       : *mcdramMode == "equal" || *mcdramMode == "hybrid" ? 2
                                                                                           : 4;
    return mcdramMb * 1024 * 1024 / 4 * quartersUsableAsMemory;
}

Bitset ModeConfig::nodesThatLoseCores(const NodeModes& nodes) const
{
    return !nodesLosingCoresInSnc4.empty() && contains(nodes.modes, "snc4") ? nodes.nodes & nodesLosingCoresInSnc4
                                                                            : Bitset();
}

/// Slurm shows each NUMA cluster as a socket.
NodeConfig ModeConfig::withModes(NodeConfig node, const Words& modes) const
{
    const auto hbm = hbmBytes(modes);
    if (!hbm)
        return node;
    node.gres.set(hbmGres, *hbm);
    const int cores = std::max(1, node.sockets * node.coresPerSocket);
    const bool losesCores = !nodesLosingCoresInSnc4.empty() && contains(modes, "snc4") && hasUnevenNumaDomains(node);
    node.sockets = std::min(cores, contains(modes, "snc4") ? 4 : contains(modes, "snc2") ? 2 : 1);
    node.coresPerSocket = (losesCores ? cores * unevenKnlCoresInSnc4 / unevenKnlCores : cores) / node.sockets;
    return node;
}

} // namespace toroid
