// SPDX-License-Identifier: GPL-3.0-only
#include "backends/slurm/unlisted_use.h"

#include <algorithm>

namespace toroid {
namespace {

NodeShare unlistedShareOf(int node, const ClusterState& state)
{
    const auto* share = state.unlisted.shareOf(node);
    return share != nullptr ? *share : NodeShare{node};
}

/// Returns `whole` less `part`. No amount is negative, and all are 0 if no CPU is left.
NodeShare remainderOf(const NodeShare& whole, const NodeShare& part)
{
    NodeShare rest{.node = part.node, .cpus = std::max(0, whole.cpus - part.cpus - part.oversubscribedCpus)};
    if (rest.cpus == 0)
        return rest;
    rest.memoryMb = std::max<std::int64_t>(0, whole.memoryMb - part.memoryMb);
    for (const auto& [name, amount] : whole.gres.items)
        rest.gres.set(name, std::max<std::int64_t>(0, amount - part.gres[name]));
    return rest;
}

} // namespace

NodeShare listedUseOf(int node, const ClusterState& state)
{
    const auto* unlisted = state.unlisted.shareOf(node);
    const auto* all = state.index.busy.shareOf(node);
    if (unlisted == nullptr || all == nullptr)
        return state.usedOn(node);
    auto listed = *all;
    listed -= *unlisted;
    listed.cpus = std::min(state.config->nodes[node].cpus, listed.cpus + std::exchange(listed.oversubscribedCpus, 0));
    return listed;
}

std::vector<NodeShare> unlistedUseAfterPoll(std::span<const NodeShare> used, const ClusterState& state)
{
    // A job's CPUs on each node are only estimated, so a node's surplus counts only if the whole cluster has a surplus.
    std::int64_t surplus = 0;
    for (int node = 0; node < std::ssize(used); ++node)
        surplus += used[node].cpus - listedUseOf(node, state).cpus;

    std::vector<NodeShare> changes;
    for (const int node : surplus > 0 ? Bitset::filled(static_cast<int>(used.size())) : state.unlisted.nodes) {
        auto share = surplus > 0 ? remainderOf(used[node], listedUseOf(node, state)) : NodeShare{node};
        if (share != unlistedShareOf(node, state))
            changes.push_back(std::move(share));
    }
    return changes;
}

std::vector<NodeShare> unlistedUseAfterStart(const Resources& taken, const ClusterState& state)
{
    std::vector<NodeShare> changes;
    for (const int node : taken.nodes & state.unlisted.nodes) {
        const auto& whole = state.config->nodes[node];
        auto listed = listedUseOf(node, state);
        listed += *taken.shareOf(node);
        const auto room = remainderOf({node, whole.cpus, 0, whole.memoryMb, whole.gres}, listed);
        const auto before = unlistedShareOf(node, state);
        NodeShare share{node, std::min(before.cpus, room.cpus), 0, std::min(before.memoryMb, room.memoryMb)};
        for (const auto& [name, amount] : before.gres.items)
            share.gres.set(name, std::min(amount, room.gres[name]));
        if (share != before)
            changes.push_back(std::move(share));
    }
    return changes;
}

} // namespace toroid
