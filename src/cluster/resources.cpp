// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/resources.h"

namespace toroid {
namespace {

/// Merges `others` into `shares`. For a node that is in both lists, `combine` joins the two entries.
void merge(std::vector<NodeShare>& shares, const std::vector<NodeShare>& others, const auto& combine)
{
    const auto known = std::ssize(shares);
    std::ptrdiff_t place = 0;
    for (const auto& other : others) {
        while (place < known && shares[place].node < other.node)
            ++place;
        if (place < known && shares[place].node == other.node)
            combine(shares[place], other);
        else
            shares.push_back(other);
    }
    std::ranges::inplace_merge(shares, shares.begin() + known, {}, &NodeShare::node);
}

} // namespace

NodeShare& NodeShare::operator+=(const NodeShare& other)
{
    cpus += other.cpus;
    oversubscribedCpus += other.oversubscribedCpus;
    memoryMb += other.memoryMb;
    gres += other.gres;
    computeNodes |= other.computeNodes;
    return *this;
}

NodeShare& NodeShare::operator-=(const NodeShare& other)
{
    cpus -= other.cpus;
    oversubscribedCpus -= other.oversubscribedCpus;
    memoryMb -= other.memoryMb;
    gres -= other.gres;
    computeNodes -= other.computeNodes;
    return *this;
}

void NodeShare::raiseToMax(const NodeShare& other)
{
    cpus = std::max(cpus, other.cpus);
    oversubscribedCpus = std::max(oversubscribedCpus, other.oversubscribedCpus);
    memoryMb = std::max(memoryMb, other.memoryMb);
    gres.raiseToMax(other.gres);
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
        merge(shares, other.shares, [](NodeShare& share, const NodeShare& more) { share += more; });
    return *this;
}

Resources& Resources::operator-=(const Resources& other)
{
    nodes -= other.nodes;
    cables -= other.cables;
    nodeCount -= other.nodeCount;
    licences -= other.licences;
    watts -= other.watts;
    if (!other.shares.empty()) {
        merge(shares, other.shares, [this](NodeShare& share, const NodeShare& less) {
            share -= less;
            if (share.isUsed())
                nodes.insert(share.node);
        });
        std::erase_if(shares, [this](const NodeShare& share) { return !nodes.contains(share.node); });
    }
    return *this;
}

void Resources::raiseToMax(const Resources& other)
{
    if (!shares.empty() || !other.shares.empty()) {
        const auto whole = wholeNodes() | other.wholeNodes();
        merge(shares, other.shares, [](NodeShare& share, const NodeShare& rival) { share.raiseToMax(rival); });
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
               const auto* ours = shareOf(node);
               const auto* theirs = other.shareOf(node);
               return ours == nullptr || theirs == nullptr || ours->computeNodes.empty()
                      || ours->computeNodes.intersects(theirs->computeNodes);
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
