// SPDX-License-Identifier: GPL-3.0-only
#include "hardware/network/switch_tree.h"

namespace toroid {

SwitchTree::SwitchTree(const std::vector<Switch>& switches)
    : m_switches(switches)
{
}

std::optional<Allocation> SwitchTree::place(const Bitset& candidates, const Bitset& required, int minNodes,
                                            int maxLeaves, const Picker& pick) const
{
    std::vector<std::tuple<int, int, const Switch*>> order;
    for (const auto& known : m_switches) {
        if (const int count = (known.nodes & candidates).count();
            count >= minNodes && known.nodes.containsAll(required))
            order.emplace_back(known.level, count, &known);
    }
    std::ranges::sort(order);
    for (const auto& [level, count, top] : order) {
        const auto within = top->nodes & candidates;
        if (auto allocation = level == 0 ? pick(within) : placeOnLeaves(within, required, minNodes, maxLeaves, pick))
            return allocation;
    }
    return std::nullopt;
}

std::optional<Allocation> SwitchTree::placeOnLeaves(const Bitset& candidates, const Bitset& required, int minNodes,
                                                    int maxLeaves, const Picker& pick) const
{
    std::vector<std::tuple<bool, int, const Switch*>> leaves;
    for (const auto& known : m_switches) {
        if (known.level == 0 && known.nodes.intersects(candidates))
            leaves.emplace_back(!known.nodes.intersects(required), -(known.nodes & candidates).count(), &known);
    }
    std::ranges::sort(leaves);
    if (maxLeaves > 0 && std::ssize(leaves) > maxLeaves)
        leaves.resize(maxLeaves);

    Bitset within;
    for (const auto& [optional, negatedFreeCount, leaf] : leaves) {
        within |= leaf->nodes & candidates;
        if (within.count() < minNodes)
            continue;
        if (auto allocation = pick(within))
            return allocation;
    }
    return std::nullopt;
}

} // namespace toroid
