// SPDX-License-Identifier: GPL-3.0-only
#include "config/read_power.h"

#include "cluster/node_activity.h"
#include "cluster/power.h"
#include "slurmtext/units.h"

#include <algorithm>
#include <map>

namespace toroid {

Result<bool> readPowerParameter(const Setting& item, ClusterConfig& config)
{
    if (item.is("cap_watts"))
        config.power.capWatts = TRY(parseWatts(item.value));
    return item.is("cap_watts");
}

void checkPowerCap(const GeneralSettings& general, const ClusterConfig& config, Diagnostics& diagnostics)
{
    const auto capLine = general.lineOf("PowerParameters");
    const auto cap = config.power.capWatts;
    const auto layout = std::ranges::find_if(config.layouts, PowerModel::isReadFrom);
    const auto model = layout != config.layouts.end() ? PowerModel::of(*layout, config.nodes) : PowerModel();
    if (cap > 0 && model.maxWatts == 0)
        diagnostics.warning(capLine,
                            "cap_watts has no effect, as nothing says what the nodes draw; add Layouts=power/default");
    else if (cap > 0 && cap <= model.floorWatts)
        diagnostics.warning(
            capLine, fmt::format("no job can start, as the idle nodes draw {} W; raise cap_watts", model.floorWatts));
    for (const auto& [rating, nodes] : model.kinds) {
        if (cap > 0 && model.maxWatts > 0 && rating.busy == 0)
            diagnostics.warning(
                capLine, fmt::format("the cap doesn't count {}; give them IdleWatts and MaxWatts in the power layout",
                                     excerpt(config.nodes.format(nodes))));
    }
}

void checkPowerLayouts(const std::vector<LayoutFile>& files, const NodeTable& nodes, Diagnostics& diagnostics)
{
    const LayoutFile* modelFile = nullptr;
    for (const auto& file : files) {
        if (!PowerModel::isReadFrom(file.layout))
            continue;
        if (modelFile == nullptr)
            modelFile = &file;
        else
            diagnostics.advice(file.where, fmt::format("the power model doesn't read these watts, as Layouts names {} "
                                                       "first; keep the watts in one of the two",
                                                       modelFile->layout.name()));
        std::map<std::string, Bitset> nodesByCause;
        for (const auto& fault : powerFaultsOf(file.layout, nodes))
            nodesByCause[fault.cause].insert(fault.node);
        for (const auto& [cause, faultyNodes] : nodesByCause) {
            const int entity = file.layout.findEntity(nodes[*faultyNodes.begin()].name).value_or(0);
            diagnostics.warning(file.lines[entity].where,
                                fmt::format("{} on {}, so the power model miscounts their jobs; correct the value",
                                            cause, excerpt(nodes.format(faultyNodes))));
        }
    }
}

} // namespace toroid
