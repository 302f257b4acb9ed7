// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "hardware/hardware.h"

namespace toroid {

/// What one job may take of a torus: all that isn't busy, reserved for others or out of order.
class FreeTorusParts {
public:
    FreeTorusParts(const Demand& demand, const Resources& busy);

    /// Those that can be had whole.
    [[nodiscard]] const Bitset& midplanes() const { return m_midplanes; }
    [[nodiscard]] const Bitset& takenCables() const { return m_takenCables; }
    [[nodiscard]] Bitset computeNodesOn(int midplane) const;
    /// Whether all of it is free, and it has the midplanes that the job names.
    [[nodiscard]] bool admits(const Footprint& footprint) const;
    /// Where a job below a midplane might go, the fullest first.
    [[nodiscard]] std::vector<int> midplanesWithRoomFor(int computeNodes) const;

private:
    const Demand& m_demand;
    const Resources& m_busy;
    Bitset m_midplanes;
    Bitset m_takenCables;
};

/// Whether any job has a part of the block.
bool hostsJobs(const Footprint& footprint, const Resources& busy);

} // namespace toroid
