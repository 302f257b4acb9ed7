// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/apply_parts.h"

#include <algorithm>

namespace toroid {

void BootApplier::operator()(const ModesChanged& fact) const
{
    assignModes(m_state.activity.modes, fact.change);
}

void BootApplier::operator()(const BootStarted& fact) const
{
    const bool wakesNodes = fact.boot.nodes.intersects(m_state.activity.poweredDown);
    m_state.activity.begin(fact.boot);
    if (wakesNodes)
        updateIdlePower(m_state);
}

void BootApplier::operator()(const BootReported& fact) const
{
    for (auto& boot : m_state.activity.boots) {
        if (!boot.nodes.intersects(fact.nodes))
            continue;
        boot.span.until = m_state.now;
        boot.reported = fact.reported;
        boot.failure = fact.failure;
    }
}

void BootApplier::operator()(const BootEnded& fact) const
{
    removeNodes(m_state.activity.boots, fact.nodes);
    markNodesLastBusyNow(m_state, fact.nodes);
}

void BootApplier::operator()(const RebootRequested& fact) const
{
    removeNodes(m_state.activity.requests, fact.request.nodes);
    m_state.activity.requests.push_back(fact.request);
}

void BootApplier::operator()(const RebootCancelled& fact) const
{
    removeNodes(m_state.activity.requests, fact.nodes);
}

void BootApplier::operator()(const BootedNodesHeld& fact) const
{
    removeNodes(m_state.activity.kept, fact.kept.nodes);
    m_state.activity.kept.push_back(fact.kept);
}

/// Drops every entry of `lastUses` that is due, even for nodes that stay up because they are in use. Those nodes get a
/// new entry when their job or boot ends.
void BootApplier::operator()(const NodesPoweredDown& fact) const
{
    const auto idleTime = m_state.config->modes.suspendTime.value_or(Seconds());
    std::erase_if(m_state.activity.lastUses, [&](const LastUse& use) { return use.time + idleTime <= m_state.now; });
    m_state.activity.poweredDown |= fact.nodes;
    updateIdlePower(m_state);
}

void reconfigureNodeActivity(ClusterState& state, const ClusterConfig* oldConfig)
{
    const auto& config = *state.config;
    auto& activity = state.activity;
    const auto oldModes = std::exchange(activity.modes, config.modes.initial);
    if (oldConfig != nullptr) {
        const auto renumbered = [&](const Bitset& nodes) { return config.nodes.renumbered(nodes, oldConfig->nodes); };
        const auto renumber = [&](auto& list) {
            for (auto& item : list)
                item.nodes = renumbered(item.nodes);
            std::erase_if(list, [](const auto& item) { return item.nodes.empty(); });
        };
        for (const auto& [nodes, modes] : oldModes) {
            for (const auto& initial : config.modes.initial)
                assignModes(activity.modes,
                            {renumbered(nodes) & initial.nodes, config.modes.mergeModes(initial.modes, modes)});
        }
        renumber(activity.boots);
        renumber(activity.requests);
        renumber(activity.kept);
        activity.poweredDown = config.modes.suspendTime ? renumbered(activity.poweredDown) : Bitset();
    }
    activity.lastUses.clear();
    markNodesLastBusyNow(state, Bitset::filled(config.nodes.count()));
}

void markNodesLastBusyNow(ClusterState& state, const Bitset& nodes)
{
    if (!state.config->modes.suspendTime || nodes.empty())
        return;
    removeNodes(state.activity.lastUses, nodes);
    state.activity.lastUses.push_back({nodes, state.now});
}

void freeNodesKeptForJob(ClusterState& state, JobId job)
{
    std::erase_if(state.activity.kept, [&](const HeldBootedNodes& heldNodes) { return heldNodes.job == job; });
}

} // namespace toroid
