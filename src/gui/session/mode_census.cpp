// SPDX-License-Identifier: GPL-3.0-only
#include "gui/session/mode_census.h"

#include "hardware/features/constraint.h"

#include <algorithm>

namespace toroid {
namespace {

bool hasModeOf(const Words& modes, const ModeGroup& group)
{
    return std::ranges::find_first_of(modes, group.modes) != modes.end();
}

} // namespace

std::vector<ModeGroup> offeredModes(const ClusterConfig& config)
{
    auto groups = config.modes.groups;
    for (auto& group : groups)
        std::erase_if(group.modes, [&](const auto& mode) { return config.nodes.withFeature(mode) == nullptr; });
    return groups;
}

ModeCensus::ModeCensus(const ClusterState& state)
    : m_nodesByMode(state.activity.modesAfterBoots())
    , m_taken(state.occupiedNodes() | state.index.unavailable | state.activity.booting())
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
    const auto fits = [&](const Words& modes, bool anyNeedsMode) {
        return std::ranges::all_of(choices, [&](const Choice& choice) {
            return choice.mode.empty() ? hasModeOf(modes, *choice.group) == anyNeedsMode
                                       : std::ranges::count(modes, choice.mode) > 0;
        });
    };
    Count count;
    for (const auto& [nodes, modes] : m_nodesByMode) {
        if (fits(modes, true))
            count.nodes |= nodes;
    }
    count.idleNodes = (count.nodes - m_taken).count();
    for (const auto& [constraint, demand] : m_demand) {
        if (fits(demand.modes, false)) {
            count.waitingJobs += demand.jobs;
            count.wantedNodes += demand.nodes;
        }
    }
    return count;
}

} // namespace toroid
