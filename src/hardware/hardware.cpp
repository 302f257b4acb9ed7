// SPDX-License-Identifier: GPL-3.0-only
#include "hardware/hardware.h"

#include "hardware/nodes/node_pool.h"
#include "hardware/torus/dynamic_torus.h"

namespace toroid {

std::unique_ptr<Hardware> Hardware::of(std::shared_ptr<const ClusterConfig> config)
{
    if (config->torus)
        return std::make_unique<DynamicTorus>(*config->torus);
    return std::make_unique<NodePool>(std::move(config));
}

} // namespace toroid
