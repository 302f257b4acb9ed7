// SPDX-License-Identifier: GPL-3.0-only
#include "hardware/nodes/mode_kinds.h"

#include <algorithm>

namespace toroid {

ModeKinds::ModeKinds(const ModeConfig& config, const std::vector<NodeKind>& kinds, const Demand& demand,
                     const FeatureChoice& choice, const Bitset& busy)
    : m_config(config)
    , m_demand(demand)
    , m_choice(choice)
{
    const auto targetModes = demand.mayReboot ? rebootTargets() : std::vector<Words>();
    m_ignoresPresentModes = !config.prefersCurrentModes && !targetModes.empty();

    const std::vector<NodeModes> modeless{{demand.usable, {}}};
    const std::span currentModes =
        !demand.modes.empty() ? demand.modes : std::span(config.initial.empty() ? modeless : config.initial);
    for (const auto& kind : kinds) {
        for (const auto& [nodes, modes] : demand.request->reboot ? std::span<const NodeModes>() : currentModes) {
            const auto withoutReboot = m_ignoresPresentModes ? nodes & (busy | demand.unrebootableNodes) : nodes;
            addKind(kind, {withoutReboot - demand.asleep, modes}, Readiness::Ready);
            addKind(kind, {withoutReboot & demand.asleep, modes}, Readiness::Waking);
        }
        for (const auto& target : targetModes)
            addReboots(kind, currentModes, target);
    }
}

std::vector<NodeKind> ModeKinds::ready() const
{
    std::vector<NodeKind> kinds;
    std::ranges::copy_if(m_kinds, std::back_inserter(kinds),
                         [](const NodeKind& kind) { return kind.readiness == Readiness::Ready; });
    return kinds;
}

/// Returns the sets of modes that the job could reboot nodes into, the most likely first.
std::vector<Words> ModeKinds::rebootTargets() const
{
    std::vector<Words> targets;
    const auto addTarget = [&](const std::optional<Words>& modes) {
        if (modes && std::ranges::count(targets, *modes) == 0)
            targets.push_back(*modes);
    };
    for (const auto& entry : m_choice.all.byModes) {
        addTarget(entry.modes);
        for (const auto& quota : m_choice.quotas)
            std::ranges::for_each(quota.from.byModes, [&](const NodeModes& part) {
                addTarget(combinedModes(entry.modes, part.modes, m_config));
            });
    }
    // A job that wants HBM and names no MCDRAM mode accepts any mode that gives enough.
    if (m_config.isKnl && std::ranges::count(m_demand.request->gres, hbmGres, &GresRequest::name) > 0) {
        for (const auto& target : std::vector(targets))
            std::ranges::for_each(m_config.groups.front().modes,
                                  [&](const std::string& mode) { addTarget(combinedModes(target, {mode}, m_config)); });
    }
    if (!m_demand.request->reboot)
        std::erase(targets, Words());
    return targets;
}

void ModeKinds::addReboots(const NodeKind& kind, std::span<const NodeModes> currentModes, const Words& target)
{
    std::vector<NodeModes> outcomes;
    for (const auto& [nodes, modes] : currentModes) {
        const auto modesAfterReboot =
            nodes.intersects(kind.nodes) ? m_config.afterReboot(*kind.sample, modes, target) : std::nullopt;
        if (modesAfterReboot && (*modesAfterReboot != modes || m_ignoresPresentModes || m_demand.request->reboot))
            assignModes(outcomes, {nodes - m_demand.unrebootableNodes, *modesAfterReboot});
    }
    for (const auto& outcome : outcomes)
        addKind(kind, outcome, Readiness::NeedsReboot);
}

void ModeKinds::addKind(const NodeKind& kind, const NodeModes& part, Readiness readiness)
{
    if (!part.nodes.intersects(kind.nodes))
        return;
    auto nodes = part.nodes & kind.nodes & m_choice.all.nodesIn(part.modes);
    if (!nodes.empty())
        m_kinds.push_back({&m_samples.emplace_back(m_config.withModes(*kind.sample, part.modes)), std::move(nodes),
                           part.modes, readiness});
}

} // namespace toroid
