// SPDX-License-Identifier: GPL-3.0-only
// This file has the details of the blocks and areas of a BlueGene.
#include "gui/inspector/details.h"
#include "gui/kit/block_condition.h"
#include "gui/session/wording.h"

#include <algorithm>

namespace toroid {

Details Details::ofBlock(const Block& block, const ClusterState& state)
{
    const auto& config = *state.config;
    const auto& torus = config.blueGene();
    const auto& footprint = block.footprint;
    Details details{
        .title = tr("Block"),
        .subtitle = toQString(block.name),
        .state = BlockCondition::name(block, state),
        .stateColour = BlockCondition::colour(block, state),
        .note = toQString(block.reason),
    };
    details.add(tr("Size"), Wording::size(torus.sizeOf(footprint), config));
    details.addHostList(formatPlaces(footprint.places(), config), config);
    if (footprint.midplanes.count() > 1) {
        details.add(tr("Shape"), Wording::geometry(torus.shape.extentOf(footprint.midplanes), config));
        details.add(tr("Wiring"), Wording::wiring(footprint));
        details.add(tr("Cables"), Wording::number(footprint.cables.count()));
        details.add(tr("Passes through"),
                    toQString(config.nodes.format(torus.shape.passthroughs(footprint.midplanes, footprint.cables))));
    }
    details.add(tr("Boot ends"), Wording::moment(block.bootEnds));
    details.add(tr("Boots"), Wording::number(block.boots));
    details.add(tr("Failed"), toQString(formatPlaces(Places::ofComputeNodes(block.failedComputeNodes), config)));
    // The row for MloaderImage is called Mloader.
    constexpr auto suffixLength = std::ssize(std::string_view("Image"));
    for (const auto& image : torus.withDefaults(block.images))
        details.add(toQString(image.kind).chopped(suffixLength), toQString(image.path));

    std::vector<JobId> ids;
    std::ranges::transform(state.jobsIn(block), std::back_inserter(ids), &Job::id);
    details.linkJobs(tr("In this block"), ids, state);
    return details;
}

Details Details::ofArea(const Places& area, const ClusterState& state)
{
    const auto& config = *state.config;
    const int size = area.size(config);
    const int firstComputeNode = area.computeNodes.next(0);
    Details details{.title =
                        config.torus ? tr("%n midplane(s)", nullptr, area.nodes.count()) : Wording::size(size, config)};
    if (!area.computeNodes.empty()) {
        const bool isBoard = area.computeNodes == computeNodesOfBoards({firstComputeNode / boardSize});
        details.title = isBoard ? tr("Node board %1").arg(firstComputeNode % midplaneSize / boardSize)
                                : Wording::size(size, config);
    } else if (area.nodes.count() == 1) {
        return ofNode(*area.nodes.begin(), state);
    } else if (config.torus) {
        details.subtitle = Wording::geometry(config.torus->shape.extentOf(area.nodes), config);
    }
    details.addHostList(formatPlaces(area, config), config);
    details.add(tr("In use"), Wording::share((area & state.index.busy.places()).size(config), size));
    if (const int outOfOrderCount = (area & Places::ofComputeNodes(state.outage().closedComputeNodes)).size(config);
        outOfOrderCount > 0)
        details.add(tr("Out of order"), Wording::size(outOfOrderCount, config));

    std::vector<JobId> ids;
    std::ranges::copy_if(state.index.running, std::back_inserter(ids),
                         [&](JobId id) { return state.job(id).allocation.resources.places().intersects(area); });
    details.linkJobs(tr("Running here"), ids, state);
    return details;
}

} // namespace toroid
