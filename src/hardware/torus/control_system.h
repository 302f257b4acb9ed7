// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/torus_config.h"

namespace toroid {

/// A ControlSystem is the part of a BlueGene's service node that the scheduler relies on. Its results depend only on
/// their arguments.
class ControlSystem {
public:
    ControlSystem() = default;
    ControlSystem(const ControlSystem&) = delete;
    ControlSystem& operator=(const ControlSystem&) = delete;
    virtual ~ControlSystem() = default;

    [[nodiscard]] virtual Seconds bootTime(int midplanes) const = 0;
    /// Returns whether the block's latest boot succeeds.
    [[nodiscard]] virtual bool bootSucceeds(const Block& block) const = 0;
    /// The prolog hands a booted block to a job, and the epilog takes it back.
    [[nodiscard]] virtual Seconds prologTime() const = 0;
    [[nodiscard]] virtual Seconds epilogTime() const = 0;
};

/// Emulates boots with the times and failure rate in toroid.conf.
class EmulatedControlSystem final : public ControlSystem {
public:
    explicit EmulatedControlSystem(ControlSystemConfig config)
        : m_config(std::move(config))
    {
    }

    [[nodiscard]] Seconds bootTime(int midplanes) const override;
    [[nodiscard]] bool bootSucceeds(const Block& block) const override;
    [[nodiscard]] Seconds prologTime() const override { return m_config.prologTime; }
    [[nodiscard]] Seconds epilogTime() const override { return m_config.epilogTime; }

private:
    ControlSystemConfig m_config;
};

} // namespace toroid
