// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/resources.h"

#include <functional>

namespace toroid {
namespace {

/// Merges `otherShares` into `shares`. For a node that is in both lists, `combine` joins the two entries.
void merge(std::vector<NodeShare>& shares, const std::vector<NodeShare>& otherShares, const auto& combine)
{
    const auto originalCount = std::ssize(shares);
    std::ptrdiff_t index = 0;
    for (const auto& other : otherShares) {
        index = std::ranges::lower_bound(shares.begin() + index, shares.begin() + originalCount, other.node, {},
                                         &NodeShare::node)
                - shares.begin();
        if (index < originalCount && shares[index].node == other.node)
            combine(shares[index], other);
        else
            shares.push_back(other);
    }
    // Move the appended shares to their sorted positions. For a single one, rotating is cheaper than merging.
    if (std::ssize(shares) == originalCount + 1)
        std::rotate(
            std::ranges::lower_bound(shares.begin(), shares.end() - 1, shares.back().node, {}, &NodeShare::node),
            shares.end() - 1, shares.end());
    else if (std::ssize(shares) > originalCount)
        std::ranges::inplace_merge(shares, shares.begin() + originalCount, {}, &NodeShare::node);
}

void combineParts(std::vector<int>& parts, const std::vector<int>& otherParts, const auto& combine)
{
    if (otherParts.empty())
        return;
    parts.resize(std::max(parts.size(), otherParts.size()));
    std::ranges::transform(parts, otherParts, parts.begin(), combine);
    // Equal use must compare equal, however it came about.
    while (!parts.empty() && parts.back() == 0)
        parts.pop_back();
}

} // namespace

NodeShare& NodeShare::operator+=(const NodeShare& other)
{
    cpus += other.cpus;
    oversubscribedCpus += other.oversubscribedCpus;
    memoryMb += other.memoryMb;
    gres += other.gres;
    combineParts(parts, other.parts, std::plus());
    computeNodes |= other.computeNodes;
    return *this;
}

NodeShare& NodeShare::operator-=(const NodeShare& other)
{
    cpus -= other.cpus;
    oversubscribedCpus -= other.oversubscribedCpus;
    memoryMb -= other.memoryMb;
    gres -= other.gres;
    combineParts(parts, other.parts, std::minus());
    computeNodes -= other.computeNodes;
    return *this;
}

void NodeShare::raiseToMax(const NodeShare& other)
{
    cpus = std::max(cpus, other.cpus);
    oversubscribedCpus = std::max(oversubscribedCpus, other.oversubscribedCpus);
    memoryMb = std::max(memoryMb, other.memoryMb);
    gres.raiseToMax(other.gres);
    combineParts(parts, other.parts, std::ranges::max);
    computeNodes |= other.computeNodes;
}

Resources& Resources::operator+=(const Resources& other)
{
    nodes |= other.nodes;
    cables |= other.cables;
    nodeCount += other.nodeCount;
    licences += other.licences;
    watts += other.watts;
    if (!other.shares.empty())
        merge(shares, other.shares, [](NodeShare& share, const NodeShare& addedShare) { share += addedShare; });
    return *this;
}

Resources& Resources::operator-=(const Resources& other)
{
    nodes -= other.nodes;
    cables -= other.cables;
    nodeCount -= other.nodeCount;
    licences -= other.licences;
    watts -= other.watts;
    if (other.shares.empty())
        return *this;
    std::ptrdiff_t nodesStillUsed = 0;
    merge(shares, other.shares, [&](NodeShare& share, const NodeShare& removedShare) {
        share -= removedShare;
        if (share.isUsed() || share.memoryMb > 0 || !share.gres.empty()) {
            nodes.insert(share.node);
            ++nodesStillUsed;
        }
    });
    const bool freesAnyNode = nodesStillUsed < other.nodes.count();
    if (freesAnyNode)
        std::erase_if(shares, [this](const NodeShare& share) { return !nodes.contains(share.node); });
    return *this;
}

void Resources::raiseToMax(const Resources& other)
{
    if (!shares.empty() || !other.shares.empty()) {
        const auto whole = wholeNodes() | other.wholeNodes();
        merge(shares, other.shares,
              [](NodeShare& share, const NodeShare& otherShare) { share.raiseToMax(otherShare); });
        std::erase_if(shares, [&](const NodeShare& share) { return whole.contains(share.node); });
    }
    nodes |= other.nodes;
    cables |= other.cables;
    nodeCount = std::max(nodeCount, other.nodeCount);
    licences.raiseToMax(other.licences);
    watts = std::max(watts, other.watts);
}

const NodeShare* Resources::shareOf(int node) const
{
    const auto found = std::ranges::lower_bound(shares, node, {}, &NodeShare::node);
    return found != shares.end() && found->node == node ? &*found : nullptr;
}

Places Resources::places() const
{
    Places result{nodes};
    for (const auto& share : shares) {
        if (!share.computeNodes.empty() && share.computeNodes.count() < midplaneSize)
            result.computeNodes |= toMachineNumbers(share.node, share.computeNodes);
    }
    return result;
}

bool Resources::clashesWith(const Resources& other) const
{
    if (cables.intersects(other.cables))
        return true;
    return nodes.intersects(other.nodes) && std::ranges::any_of(nodes & other.nodes, [&](int node) {
               const auto* thisShare = shareOf(node);
               const auto* otherShare = other.shareOf(node);
               return thisShare == nullptr || otherShare == nullptr || thisShare->computeNodes.empty()
                      || thisShare->computeNodes.intersects(otherShare->computeNodes);
           });
}

Bitset Resources::wholeNodes() const
{
    auto whole = nodes;
    for (const auto& share : shares)
        whole.erase(share.node);
    return whole;
}

} // namespace toroid
