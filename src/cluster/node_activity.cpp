// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/node_activity.h"

#include <algorithm>

namespace toroid {
namespace {

template <class T>
const T* findItemWithNode(const std::vector<T>& list, int node)
{
    const auto found = std::ranges::find_if(list, [&](const T& item) { return item.nodes.contains(node); });
    return found != list.end() ? &*found : nullptr;
}

} // namespace

const Words& NodeActivity::modesOf(int node) const
{
    static const Words none;
    const auto* found = findItemWithNode(modes, node);
    return found != nullptr ? found->modes : none;
}

const Boot* NodeActivity::bootOf(int node) const
{
    return findItemWithNode(boots, node);
}

const RebootRequest* NodeActivity::requestFor(int node) const
{
    return findItemWithNode(requests, node);
}

Bitset NodeActivity::booting() const
{
    Bitset nodes;
    for (const auto& boot : boots)
        nodes |= boot.nodes;
    return nodes;
}

bool NodeActivity::isHeld(int node, HeldNodes::Cause cause) const
{
    return std::ranges::any_of(kept,
                               [&](const HeldNodes& held) { return held.cause == cause && held.nodes.contains(node); });
}

std::vector<NodeModes> NodeActivity::modesAfterBoots() const
{
    auto futureModes = modes;
    if (!modes.empty()) {
        for (const auto& boot : boots)
            assignModes(futureModes, {boot.nodes, boot.modes});
    }
    return futureModes;
}

void NodeActivity::begin(const Boot& boot)
{
    removeNodes(boots, boot.nodes);
    boots.push_back(boot);
    poweredDown -= boot.nodes;
    const bool isByAdministrator = boot.job == 0;
    if (isByAdministrator)
        removeNodes(requests, boot.nodes);
}

} // namespace toroid
