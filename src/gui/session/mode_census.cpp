// SPDX-License-Identifier: GPL-3.0-only
#include "gui/session/mode_census.h"

#include "hardware/features/constraint.h"

#include <algorithm>

namespace toroid {

std::vector<ModeGroup> offeredModes(const ClusterConfig& config)
{
    auto groups = config.modes.groups;
    for (auto& group : groups)
        std::erase_if(group.modes, [&](const auto& mode) { return config.nodes.withFeature(mode) == nullptr; });
    return groups;
}

ModeCensus::ModeCensus(const ClusterState& state)
    : m_nodesByMode(state.activity.modesAfterBoots())
    , m_nonIdleNodes(state.occupiedNodes() | state.index.unavailable | state.activity.booting())
{
    for (const JobId id : state.index.queue) {
        const auto& job = state.job(id);
        auto& demand = m_demand[job.request->constraint];
        if (demand.jobs++ == 0)
            demand.modes = modesNamedIn(job.request->constraint, state.config->modes);
        demand.nodes += job.size().nodes;
    }
}

ModeCensus::Count ModeCensus::count(const std::vector<Choice>& choices) const
{
    const auto matchesChoices = [&](const Words& modes, bool wildcardRequiresMode) {
        return std::ranges::all_of(choices, [&](const Choice& choice) {
            if (!choice.mode.empty())
                return contains(modes, choice.mode);
            const bool hasModeOfGroup = std::ranges::find_first_of(modes, choice.group->modes) != modes.end();
            return hasModeOfGroup == wildcardRequiresMode;
        });
    };
    Count count;
    for (const auto& [nodes, modes] : m_nodesByMode) {
        if (matchesChoices(modes, true))
            count.nodes |= nodes;
    }
    count.idleNodes = (count.nodes - m_nonIdleNodes).count();
    for (const auto& [constraint, demand] : m_demand) {
        if (matchesChoices(demand.modes, false)) {
            count.waitingJobs += demand.jobs;
            count.requestedNodeCount += demand.nodes;
        }
    }
    return count;
}

} // namespace toroid
