// SPDX-License-Identifier: GPL-3.0-only
#include "launch/modes/mode_tool.h"

namespace toroid {

void ModeReport::addModes(int node, const Result<Words>& reportedModes)
{
    if (reportedModes)
        modes[node].insert(modes[node].end(), reportedModes->begin(), reportedModes->end());
    else
        failures.emplace(node, reportedModes.error().message());
}

void ModeReport::addIfFailed(const Bitset& nodes, const Result<>& outcome)
{
    if (outcome)
        return;
    for (const int node : nodes)
        failures.emplace(node, outcome.error().message());
}

Bitset ModeReport::failed() const
{
    Bitset nodes;
    for (const auto& [node, cause] : failures)
        nodes.insert(node);
    return nodes;
}

std::vector<NodeModes> ModeReport::modesOf(const Bitset& nodes) const
{
    std::vector<NodeModes> list;
    for (const auto& [node, reportedModes] : modes) {
        if (nodes.contains(node))
            assignModes(list, {{node}, reportedModes});
    }
    return list;
}

std::string ModeReport::failureText(const NodeTable& table) const
{
    constexpr std::size_t maxCauses = 3;
    std::map<std::string, Bitset> nodesByCause;
    for (const auto& [node, cause] : failures)
        nodesByCause[cause].insert(node);
    Words parts;
    for (const auto& [cause, nodes] : nodesByCause)
        parts.push_back(fmt::format("{}: {}", table.format(nodes), cause));
    if (parts.size() > maxCauses) {
        parts[maxCauses] = fmt::format("and {} more", parts.size() - maxCauses);
        parts.resize(maxCauses + 1);
    }
    return joined(parts, "; ");
}

Bitset knlNodesAmong(const Bitset& nodes, const ClusterConfig& config)
{
    Bitset knlNodes;
    const auto& mcdramModes = config.modes.groups.front().modes;
    for (const auto& mode : mcdramModes) {
        if (const auto* nodesWithMode = config.nodes.withFeature(mode))
            knlNodes |= *nodesWithMode;
    }
    return knlNodes & nodes;
}

} // namespace toroid
