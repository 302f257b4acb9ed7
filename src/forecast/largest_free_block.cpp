// SPDX-License-Identifier: GPL-3.0-only
#include "forecast/largest_free_block.h"

#include "hardware/torus/torus_hardware.h"
#include "scheduler/plan/demand.h"
#include "slurmtext/units.h"

#include <ranges>

namespace toroid {

std::optional<Allocation> largestFreeBlock(const ClusterState& state)
{
    const auto hardware = Hardware::of(state.config);
    if (hardware->torus() == nullptr)
        return std::nullopt;
    const JobRequest request;
    Demand demand{.request = &request, .blocks = state.blocks};
    for (const auto& partition : state.partitions) {
        if (partition.state == PartitionState::Up)
            demand.usable |= partition.nodes;
    }
    demand.usable -= state.index.unavailable;
    demand.avoid(state.outage());
    applyReservations(demand, {}, {state.now, state.now + Seconds(1)}, state);

    const auto sizes = hardware->torus()->jobSizes();
    for (const int size : std::views::reverse(sizes)) {
        demand.computeNodes = size;
        demand.minNodes = static_cast<int>(dividedRoundingUp(size, state.config->computeNodesPerNode()));
        if (auto allocation = hardware->place(demand, state.index.busy))
            return allocation;
    }
    return std::nullopt;
}

} // namespace toroid
