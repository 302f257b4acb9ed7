// SPDX-License-Identifier: GPL-3.0-only
#include "hardware/network/dragonfly.h"

#include <algorithm>

namespace toroid {
namespace {

/// Deals `count` nodes out to the groups in turn, the required ones counting for their own.
Bitset evenShare(const std::vector<Bitset>& groups, const Dragonfly::Wish& wish, int count)
{
    std::vector<int> sizes;
    std::vector<int> shares;
    for (const auto& group : groups) {
        sizes.push_back(group.count());
        shares.push_back((group & wish.required).count());
    }
    count -= wish.required.count();
    for (int level = 1; count > 0 && level <= std::ranges::max(sizes); ++level) {
        for (std::size_t group = 0; group < groups.size() && count > 0; ++group) {
            if (shares[group] < level && level <= sizes[group]) {
                ++shares[group];
                --count;
            }
        }
    }

    auto chosen = wish.required;
    for (std::size_t group = 0; group < groups.size(); ++group) {
        for (const auto& from : {groups[group] & wish.preferred, groups[group]})
            chosen |= (from - chosen).lowest(std::max(0, shares[group] - (chosen & groups[group]).count()));
    }
    return chosen;
}

} // namespace

Dragonfly::Dragonfly(const std::vector<Switch>& switches)
{
    for (const auto& known : switches) {
        if (known.level == 0)
            m_groups.push_back(&known);
    }
}

std::optional<Allocation> Dragonfly::place(const Wish& wish, const SwitchTree::Picker& pick) const
{
    if (auto allocation = placeInOneGroup(wish, pick))
        return allocation;

    std::vector<Bitset> groups;
    for (const auto* group : m_groups) {
        if (group->nodes.intersects(wish.candidates))
            groups.push_back(group->nodes & wish.candidates);
    }
    std::ranges::stable_sort(groups, std::greater(), [&](const Bitset& group) {
        return std::pair(group.intersects(wish.required), group.count());
    });
    if (wish.mostGroups > 0 && std::ssize(groups) > wish.mostGroups)
        groups.resize(wish.mostGroups);

    // Just enough nodes may lack the room or the features, so the share grows until they do.
    for (int count = wish.nodes; !groups.empty(); count *= 2) {
        const auto share = evenShare(groups, wish, count);
        if (auto allocation = pick(share); allocation || share.count() < count)
            return allocation;
    }
    return std::nullopt;
}

/// The group that needs the fewest reboots, and of those the fullest, which keeps the emptier ones for larger jobs.
std::optional<Allocation> Dragonfly::placeInOneGroup(const Wish& wish, const SwitchTree::Picker& pick) const
{
    std::vector<std::tuple<int, int, const Switch*>> order;
    for (const auto* group : m_groups) {
        const auto free = group->nodes & wish.candidates;
        if (free.count() >= wish.nodes && free.containsAll(wish.required))
            order.emplace_back(std::max(0, wish.nodes - (free & wish.preferred).count()), free.count(), group);
    }
    std::ranges::sort(order);
    for (const auto& [reboots, size, group] : order) {
        if (auto allocation = pick(group->nodes & wish.candidates))
            return allocation;
    }
    return std::nullopt;
}

} // namespace toroid
