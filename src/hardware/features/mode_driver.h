// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_config.h"
#include "cluster/node_activity.h"

namespace toroid {

/// A ModeDriver sets the nodes' modes and reads them back, as syscfg, capmc or a helper program does on real hardware.
/// Its functions always give the same result for the same arguments.
class ModeDriver {
public:
    ModeDriver() = default;
    ModeDriver(const ModeDriver&) = delete;
    ModeDriver& operator=(const ModeDriver&) = delete;
    virtual ~ModeDriver() = default;

    /// The configuration must outlive the driver.
    static std::unique_ptr<ModeDriver> of(const ClusterConfig& config);

    /// Returns the time from setting the modes until the nodes are back up or the boot times out.
    [[nodiscard]] virtual Seconds bootTime() const = 0;
    /// Returns the modes that a node reports after its boot, or nothing if the boot failed.
    [[nodiscard]] virtual std::optional<Words> modesAfter(const Boot& boot, int node) const = 0;
};

} // namespace toroid
