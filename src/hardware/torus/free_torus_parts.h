// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "hardware/hardware.h"

namespace toroid {

/// The parts of a torus that one job may use: everything that isn't busy, reserved for others or failed.
class FreeTorusParts {
public:
    FreeTorusParts(const Demand& demand, const Resources& busy);

    /// Returns the midplanes that are entirely free.
    [[nodiscard]] const Bitset& midplanes() const { return m_midplanes; }
    [[nodiscard]] const Bitset& takenCables() const { return m_takenCables; }
    /// Returns the midplane's free c-nodes, numbered within the midplane.
    [[nodiscard]] Bitset computeNodesOn(int midplane) const;
    /// Returns whether the whole footprint is free and contains the job's required midplanes.
    [[nodiscard]] bool hasRoomForBlock(const Footprint& footprint) const;
    /// Returns the midplanes with at least this many free c-nodes, the fullest first.
    [[nodiscard]] std::vector<int> midplanesWithRoomFor(int computeNodes) const;

private:
    const Demand& m_demand;
    const Resources& m_busy;
    Bitset m_midplanes;
    Bitset m_takenCables;
};

/// Returns whether a sub-block job or a small block's job holds c-nodes of the block. Jobs on whole midplanes don't
/// count.
bool hasJobsInBlock(const Footprint& footprint, const Resources& busy);

} // namespace toroid
