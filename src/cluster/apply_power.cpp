// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/apply_parts.h"

#include <algorithm>

namespace toroid {

void updatePowerModel(ClusterState& state)
{
    const auto layout = std::ranges::find_if(state.layouts, PowerModel::isReadFrom);
    auto model = layout != state.layouts.end() ? PowerModel::of(*layout, state.config->nodes) : PowerModel();
    state.power = model.maxWatts > 0 ? std::make_shared<const PowerModel>(std::move(model)) : nullptr;
    updateIdlePower(state);
}

void updateIdlePower(ClusterState& state)
{
    state.index.idleWatts = 0;
    if (!state.power)
        return;
    Bitset down;
    for (const int node : state.index.unavailable) {
        if (state.statusOf(node).down || state.statusOf(node).future)
            down.insert(node);
    }
    state.index.idleWatts = state.power->idleWatts(down, state.activity.poweredDown);
}

void updateJobPower(ClusterState& state)
{
    auto& index = state.index;
    index.busy.watts = 0;
    for (const auto* ids : {&index.running, &index.suspended}) {
        for (const JobId id : *ids) {
            auto& allocation = state.jobs.edit(id)->allocation;
            const auto draw =
                state.power ? state.power->drawOf(allocation.resources, state.config->nodes, allocation.power.kilohertz)
                            : PowerModel::Draw();
            allocation.resources.watts = draw.extra;
            allocation.power.watts = draw.total;
            index.busy.watts += ids == &index.running ? draw.extra : 0;
        }
    }
}

void updateLoadPower(ClusterState& state)
{
    auto& index = state.index;
    index.load.watts = index.idleWatts + index.busy.watts;
    index.load.capWatts = state.power ? state.powerCap : 0;
}

} // namespace toroid
