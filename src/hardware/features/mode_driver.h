// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_config.h"
#include "cluster/node_activity.h"

namespace toroid {

/// What sets the nodes' modes and reads them back: syscfg, capmc or a helper program on real hardware. Its answers
/// depend on their arguments alone.
class ModeDriver {
public:
    ModeDriver() = default;
    ModeDriver(const ModeDriver&) = delete;
    ModeDriver& operator=(const ModeDriver&) = delete;
    virtual ~ModeDriver() = default;

    /// The configuration must outlive it.
    static std::unique_ptr<ModeDriver> of(const ClusterConfig& config);

    /// How long it is from setting the modes until the nodes are back, or are given up on.
    [[nodiscard]] virtual Seconds bootTime() const = 0;
    /// The modes that a node reports at the end of its boot; nothing if it hasn't come back.
    [[nodiscard]] virtual std::optional<Words> modesAfter(const Boot& boot, int node) const = 0;
};

} // namespace toroid
