// SPDX-License-Identifier: GPL-3.0-only
#include "launch/modes/mode_tool.h"

namespace toroid {

void ModeReport::addModes(int node, const Result<Words>& found)
{
    if (found)
        modes[node].insert(modes[node].end(), found->begin(), found->end());
    else
        failures.emplace(node, found.error().message());
}

void ModeReport::addOutcome(const Bitset& nodes, const Result<>& outcome)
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
    for (const auto& [node, found] : modes) {
        if (nodes.contains(node))
            assignModes(list, {{node}, found});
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
    Bitset knl;
    for (const auto& mode : config.modes.groups.front().modes) {
        if (const auto* offering = config.nodes.withFeature(mode))
            knl |= *offering;
    }
    return knl & nodes;
}

} // namespace toroid
