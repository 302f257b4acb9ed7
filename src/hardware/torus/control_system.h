// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/torus_config.h"

namespace toroid {

/// Emulates the part of a BlueGene's service node that the scheduler relies on, with the times and failure rate in
/// toroid.conf. Its functions always give the same result for the same arguments.
class ControlSystem {
public:
    explicit ControlSystem(ControlSystemConfig config)
        : m_config(std::move(config))
    {
    }

    [[nodiscard]] Seconds bootTime(int midplanes) const;
    /// Returns whether the block's latest boot succeeds.
    [[nodiscard]] bool bootSucceeds(const Block& block) const;
    /// The prolog hands a booted block to a job, and the epilog takes it back.
    [[nodiscard]] Seconds prologTime() const { return m_config.prologTime; }
    [[nodiscard]] Seconds epilogTime() const { return m_config.epilogTime; }

private:
    ControlSystemConfig m_config;
};

} // namespace toroid
