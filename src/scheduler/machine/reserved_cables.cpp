// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/machine/reserved_cables.h"

#include "hardware/torus/torus_hardware.h"

namespace toroid {
namespace {

Bitset renumberedComputeNodes(const Bitset& computeNodes, const ClusterConfig& oldConfig,
                              const ClusterConfig& newConfig)
{
    if (!newConfig.torus || !newConfig.torus->dividesMidplanes())
        return {};
    Bitset renumbered;
    for (const int midplane : midplanesTouchedBy(computeNodes)) {
        for (const int newMidplane : newConfig.nodes.renumbered({midplane}, oldConfig.nodes))
            renumbered |= toMachineNumbers(newMidplane, withinMidplane(midplane, computeNodes));
    }
    return renumbered;
}

} // namespace

Bitset cablesToReserve(const Places& places, const Hardware& hardware)
{
    return hardware.torus() != nullptr ? hardware.torus()->cablesWithin(places.wholeNodes()) : Bitset();
}

Bitset cablesInUseBy(const Job& job, const ClusterState& state)
{
    const auto* block = state.findBlock(job.allocation.block);
    return block != nullptr ? block->footprint.cables : job.allocation.resources.cables;
}

void syncReservationsWithConfig(const ClusterConfig& config, const Hardware& hardware, const ClusterState& state,
                                Facts& facts)
{
    const auto& oldConfig = *state.config;
    if (state.reservations.empty() || (!oldConfig.torus && !config.torus))
        return;
    const auto oldHardware = Hardware::of(state.config);
    const bool keepsShape = oldConfig.torus && config.torus && oldConfig.torus->shape == config.torus->shape;
    for (const auto& old : state.reservations) {
        auto reservation = old;
        reservation.nodes = config.nodes.renumbered(old.nodes, oldConfig.nodes);
        reservation.computeNodes = renumberedComputeNodes(old.computeNodes, oldConfig, config);
        // A reservation such as NodeCnt=1k,2k holds only its blocks' cables, which may be fewer than cablesToReserve()
        // gives. So its cables are replaced only if the wiring has changed.
        if (auto cables = cablesToReserve(reservation.places(), hardware);
            !keepsShape || cables != cablesToReserve(old.places(), *oldHardware))
            reservation.cables = std::move(cables);
        if (reservation != old)
            facts.emplace_back(ReservationChanged{std::move(reservation)});
    }
}

} // namespace toroid
