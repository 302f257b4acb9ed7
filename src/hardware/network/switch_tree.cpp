// SPDX-License-Identifier: GPL-3.0-only
#include "hardware/network/switch_tree.h"

#include <algorithm>

namespace toroid {
namespace {

std::optional<Allocation> placeOnLeaves(const std::vector<Switch>& switches, const Bitset& candidates,
                                        const Bitset& required, int minNodes, int maxLeaves, const PickNodes& pick)
{
    std::vector<std::tuple<bool, int, const Switch*>> leaves;
    for (const auto& known : switches) {
        if (known.level == 0 && known.nodes.intersects(candidates))
            leaves.emplace_back(!known.nodes.intersects(required), -(known.nodes & candidates).count(), &known);
    }
    std::ranges::sort(leaves);
    if (maxLeaves > 0 && std::ssize(leaves) > maxLeaves)
        leaves.resize(maxLeaves);

    Bitset within;
    for (const auto& [hasNoRequiredNode, negatedFreeCount, leaf] : leaves) {
        within |= leaf->nodes & candidates;
        if (within.count() < minNodes)
            continue;
        if (auto allocation = pick(within))
            return allocation;
    }
    return std::nullopt;
}

/// Chooses `count` nodes from the groups round-robin. A required node counts towards its own group's share.
Bitset pickEvenly(const std::vector<Bitset>& groups, const DragonflyRequest& request, int count)
{
    std::vector<int> sizes;
    std::vector<int> shares;
    for (const auto& group : groups) {
        sizes.push_back(group.count());
        shares.push_back((group & request.required).count());
    }
    count -= request.required.count();
    for (int level = 1; count > 0 && level <= std::ranges::max(sizes); ++level) {
        for (std::size_t group = 0; group < groups.size() && count > 0; ++group) {
            if (shares[group] < level && level <= sizes[group]) {
                ++shares[group];
                --count;
            }
        }
    }

    auto chosen = request.required;
    for (std::size_t group = 0; group < groups.size(); ++group) {
        for (const auto& from : {groups[group] & request.preferred, groups[group]})
            chosen |= (from - chosen).lowest(std::max(0, shares[group] - (chosen & groups[group]).count()));
    }
    return chosen;
}

/// Prefers the group that needs the fewest reboots, and then the fullest, which keeps the emptier ones for larger jobs.
std::optional<Allocation> placeInOneGroup(const std::vector<Switch>& switches, const DragonflyRequest& request,
                                          const PickNodes& pick)
{
    std::vector<std::tuple<int, int, const Switch*>> order;
    for (const auto& group : switches) {
        if (group.level != 0)
            continue;
        const auto free = group.nodes & request.candidates;
        if (free.count() >= request.nodes && free.containsAll(request.required))
            order.emplace_back(std::max(0, request.nodes - (free & request.preferred).count()), free.count(), &group);
    }
    std::ranges::sort(order);
    for (const auto& [reboots, size, group] : order) {
        if (auto allocation = pick(group->nodes & request.candidates))
            return allocation;
    }
    return std::nullopt;
}

} // namespace

std::optional<Allocation> placeInTree(const std::vector<Switch>& switches, const Bitset& candidates,
                                      const Bitset& required, int minNodes, int maxLeaves, const PickNodes& pick)
{
    std::vector<std::tuple<int, int, const Switch*>> order;
    for (const auto& known : switches) {
        if (const int count = (known.nodes & candidates).count();
            count >= minNodes && known.nodes.containsAll(required))
            order.emplace_back(known.level, count, &known);
    }
    std::ranges::sort(order);
    for (const auto& [level, count, top] : order) {
        const auto within = top->nodes & candidates;
        if (auto allocation =
                level == 0 ? pick(within) : placeOnLeaves(switches, within, required, minNodes, maxLeaves, pick))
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
        const auto share = pickEvenly(groups, request, count);
        if (auto allocation = pick(share); allocation || share.count() < count)
            return allocation;
    }
    return std::nullopt;
}

} // namespace toroid
