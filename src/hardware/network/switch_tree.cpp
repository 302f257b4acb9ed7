// SPDX-License-Identifier: GPL-3.0-only
#include "hardware/network/switch_tree.h"

#include <algorithm>

namespace toroid {
namespace {

std::optional<Allocation> placeOnLeaves(const std::vector<Switch>& switches, const Bitset& candidates,
                                        const Bitset& required, int minNodes, int maxLeaves, const PickNodes& pick)
{
    std::vector<std::tuple<bool, int, const Switch*>> leaves;
    for (const auto& networkSwitch : switches) {
        if (networkSwitch.level == 0 && networkSwitch.nodes.intersects(candidates))
            leaves.emplace_back(!networkSwitch.nodes.intersects(required), -networkSwitch.nodes.countCommon(candidates),
                                &networkSwitch);
    }
    std::ranges::sort(leaves);
    if (maxLeaves > 0 && std::ssize(leaves) > maxLeaves)
        leaves.resize(maxLeaves);

    Bitset allowedNodes;
    for (const auto& [hasNoRequiredNode, negatedFreeCount, leaf] : leaves) {
        allowedNodes |= leaf->nodes & candidates;
        if (allowedNodes.count() < minNodes)
            continue;
        if (auto allocation = pick(allowedNodes))
            return allocation;
    }
    return std::nullopt;
}

/// Chooses `count` nodes from the groups round-robin. A required node counts as one of those taken from its group.
Bitset pickEvenly(const std::vector<Bitset>& groups, const DragonflyRequest& request, int count)
{
    std::vector<int> sizes;
    std::vector<int> takenCounts;
    for (const auto& group : groups) {
        sizes.push_back(group.count());
        takenCounts.push_back((group & request.required).count());
    }
    count -= request.required.count();
    for (int round = 1; count > 0 && round <= std::ranges::max(sizes); ++round) {
        for (std::size_t group = 0; group < groups.size() && count > 0; ++group) {
            if (takenCounts[group] < round && round <= sizes[group]) {
                ++takenCounts[group];
                --count;
            }
        }
    }

    auto chosenNodes = request.required;
    for (std::size_t group = 0; group < groups.size(); ++group) {
        for (const auto& sourceNodes : {groups[group] & request.preferred, groups[group]})
            chosenNodes |= (sourceNodes - chosenNodes)
                               .lowest(std::max(0, takenCounts[group] - (chosenNodes & groups[group]).count()));
    }
    return chosenNodes;
}

/// Prefers the group in which the job needs the fewest nodes booted, and then the fullest, which keeps the emptier ones
/// for larger jobs.
std::optional<Allocation> placeInOneGroup(const std::vector<Switch>& switches, const DragonflyRequest& request,
                                          const PickNodes& pick)
{
    std::vector<std::tuple<int, int, const Switch*>> rankedSwitches;
    for (const auto& group : switches) {
        if (group.level != 0)
            continue;
        const auto freeNodes = group.nodes & request.candidates;
        if (freeNodes.count() >= request.nodes && freeNodes.containsAll(request.required))
            rankedSwitches.emplace_back(std::max(0, request.nodes - (freeNodes & request.preferred).count()),
                                        freeNodes.count(), &group);
    }
    std::ranges::sort(rankedSwitches);
    for (const auto& [nodesToBoot, freeCount, group] : rankedSwitches) {
        if (auto allocation = pick(group->nodes & request.candidates))
            return allocation;
    }
    return std::nullopt;
}

} // namespace

std::optional<Allocation> placeInTree(const std::vector<Switch>& switches, const Bitset& candidates,
                                      const Bitset& required, int minNodes, int maxLeaves, const PickNodes& pick)
{
    std::vector<std::tuple<int, int, const Switch*>> rankedSwitches;
    for (const auto& networkSwitch : switches) {
        if (const int count = networkSwitch.nodes.countCommon(candidates);
            count >= minNodes && networkSwitch.nodes.containsAll(required))
            rankedSwitches.emplace_back(networkSwitch.level, count, &networkSwitch);
    }
    std::ranges::sort(rankedSwitches);
    for (const auto& [level, count, topSwitch] : rankedSwitches) {
        const auto allowedNodes = topSwitch->nodes & candidates;
        if (auto allocation = level == 0 ? pick(allowedNodes)
                                         : placeOnLeaves(switches, allowedNodes, required, minNodes, maxLeaves, pick))
            return allocation;
    }
    return std::nullopt;
}

std::optional<Allocation> placeInDragonfly(const std::vector<Switch>& switches, const DragonflyRequest& request,
                                           const PickNodes& pick)
{
    if (auto allocation = placeInOneGroup(switches, request, pick))
        return allocation;

    std::vector<Bitset> groups;
    for (const auto& group : switches) {
        if (group.level == 0 && group.nodes.intersects(request.candidates))
            groups.push_back(group.nodes & request.candidates);
    }
    std::ranges::stable_sort(groups, std::greater(), [&](const Bitset& group) {
        return std::pair(group.intersects(request.required), group.count());
    });
    if (request.maxGroups > 0 && std::ssize(groups) > request.maxGroups)
        groups.resize(request.maxGroups);

    // The chosen nodes may lack free resources or features, so their number is doubled until the job fits.
    for (int count = request.nodes; !groups.empty(); count *= 2) {
        const auto chosenNodes = pickEvenly(groups, request, count);
        const bool groupsAreExhausted = chosenNodes.count() < count;
        if (auto allocation = pick(chosenNodes); allocation || groupsAreExhausted)
            return allocation;
    }
    return std::nullopt;
}

} // namespace toroid
