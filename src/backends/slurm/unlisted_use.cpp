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
    NodeShare remainder{.node = part.node, .cpus = std::max(0, whole.cpus - part.cpus - part.oversubscribedCpus)};
    if (remainder.cpus == 0)
        return remainder;
    remainder.memoryMb = std::max<std::int64_t>(0, whole.memoryMb - part.memoryMb);
    for (const auto& [name, amount] : whole.gres.items)
        remainder.gres.set(name, std::max<std::int64_t>(0, amount - part.gres[name]));
    return remainder;
}

} // namespace

NodeShare listedUseOf(int node, const ClusterState& state)
{
    const auto* unlisted = state.unlisted.shareOf(node);
    const auto* busyShare = state.index.busy.shareOf(node);
    if (unlisted == nullptr || busyShare == nullptr)
        return state.usedOn(node);
    auto listed = *busyShare;
    listed -= *unlisted;
    listed.cpus = std::min(state.config->nodes[node].cpus, listed.cpus + std::exchange(listed.oversubscribedCpus, 0));
    return listed;
}

std::vector<NodeShare> unlistedUseAfterPoll(std::span<const NodeShare> nodeUse, const ClusterState& state)
{
    // A job's CPUs on each node are only estimated, so busy CPUs beyond those of a node's listed jobs count only if the
    // cluster as a whole has such a surplus.
    std::int64_t surplus = 0;
    for (int node = 0; node < std::ssize(nodeUse); ++node)
        surplus += nodeUse[node].cpus - listedUseOf(node, state).cpus;

    std::vector<NodeShare> changes;
    for (const int node : surplus > 0 ? Bitset::filled(static_cast<int>(nodeUse.size())) : state.unlisted.nodes) {
        auto share = surplus > 0 ? remainderOf(nodeUse[node], listedUseOf(node, state)) : NodeShare{node};
        if (share != unlistedShareOf(node, state))
            changes.push_back(std::move(share));
    }
    return changes;
}

std::vector<NodeShare> unlistedUseAfterStart(const Resources& jobResources, const ClusterState& state)
{
    std::vector<NodeShare> changes;
    for (const int node : jobResources.nodes & state.unlisted.nodes) {
        const auto& nodeConfig = state.config->nodes[node];
        auto listed = listedUseOf(node, state);
        listed += *jobResources.shareOf(node);
        const auto freeShare = remainderOf({node, nodeConfig.cpus, 0, nodeConfig.memoryMb, nodeConfig.gres}, listed);
        const auto oldShare = unlistedShareOf(node, state);
        NodeShare share{node, std::min(oldShare.cpus, freeShare.cpus), 0,
                        std::min(oldShare.memoryMb, freeShare.memoryMb)};
        for (const auto& [name, amount] : oldShare.gres.items)
            share.gres.set(name, std::min(amount, freeShare.gres[name]));
        if (share != oldShare)
            changes.push_back(std::move(share));
    }
    return changes;
}

} // namespace toroid
