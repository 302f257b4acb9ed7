// SPDX-License-Identifier: GPL-3.0-only
#include "hardware/hardware.h"

#include "hardware/nodes/node_pool.h"
#include "hardware/torus/dynamic_torus.h"
#include "hardware/torus/fixed_blocks.h"
#include <algorithm>

namespace toroid {

void Demand::exclude(const Places& places, const Bitset& cables)
{
    usable -= places.wholeNodes();
    barredComputeNodes |= places.computeNodes;
    barredCables |= cables;
}

void Demand::avoid(const Outage& present)
{
    outage = present;
    barredComputeNodes |= present.closedComputeNodes;
    barredCables |= present.cables;
}

bool Demand::allows(const Resources& resources) const
{
    return usable.containsAll(resources.nodes) && !barredCables.intersects(resources.cables)
           && (barredComputeNodes.empty() || !barredComputeNodes.intersects(resources.places().allComputeNodes()));
}

bool mayWaitForBoot(const JobRequest& request, const ClusterConfig& config)
{
    const auto& modes = config.modes;
    const bool wantsHbm = modes.isKnl && std::ranges::count(request.gres, hbmGres, &GresRequest::name) > 0;
    return !config.torus
           && (request.reboot || modes.suspendTime || wantsHbm || !modesNamedIn(request.constraint, modes).empty());
}

std::unique_ptr<Hardware> Hardware::of(std::shared_ptr<const ClusterConfig> config)
{
    if (!config->torus)
        return std::make_unique<NodePool>(std::move(config));
    return TorusHardware::of(config->blueGene());
}

std::unique_ptr<TorusHardware> TorusHardware::of(const TorusConfig& config)
{
    if (config.layout == LayoutMode::Dynamic)
        return std::make_unique<DynamicTorus>(config);
    return std::make_unique<FixedBlocks>(config);
}

} // namespace toroid
