// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/node_activity.h"

#include <algorithm>

namespace toroid {
namespace {

template <class T>
const T* itemWith(const std::vector<T>& list, int node)
{
    const auto found = std::ranges::find_if(list, [&](const T& item) { return item.nodes.contains(node); });
    return found != list.end() ? &*found : nullptr;
}

} // namespace

const Words& NodeActivity::modesOf(int node) const
{
    static const Words none;
    const auto* found = itemWith(modes, node);
    return found != nullptr ? found->modes : none;
}

const Boot* NodeActivity::bootOf(int node) const
{
    return itemWith(boots, node);
}

const RebootRequest* NodeActivity::requestFor(int node) const
{
    return itemWith(requests, node);
}

Bitset NodeActivity::booting() const
{
    Bitset nodes;
    for (const auto& boot : boots)
        nodes |= boot.nodes;
    return nodes;
}

std::vector<NodeModes> NodeActivity::modesAfterBoots() const
{
    auto ahead = modes;
    if (!modes.empty()) {
        for (const auto& boot : boots)
            assignModes(ahead, {boot.nodes, boot.modes});
    }
    return ahead;
}

void NodeActivity::begin(const Boot& boot)
{
    removeNodes(boots, boot.nodes);
    boots.push_back(boot);
    poweredDown -= boot.nodes;
    if (boot.job == 0)
        removeNodes(requests, boot.nodes);
}

} // namespace toroid
