// SPDX-License-Identifier: GPL-3.0-only
#include "hardware/hardware.h"

#include "hardware/nodes/node_pool.h"
#include "hardware/torus/dynamic_torus.h"
#include "hardware/torus/fixed_blocks.h"

#include <algorithm>

namespace toroid {
namespace {

thread_local int cachesOffScopes = 0;

} // namespace

CachesOffScope::CachesOffScope()
{
    ++cachesOffScopes;
}

CachesOffScope::~CachesOffScope()
{
    --cachesOffScopes;
}

int NodeSharingRules::cpusBeyondCap(const NodeConfig& node, int partitionCpus) const
{
    // As in Slurm, MaxCPUsPerSocket doesn't keep a job from taking a whole node.
    const auto cap =
        std::min<std::int64_t>(maxCpusPerNode, allCpus ? anyCpuCount : std::int64_t{maxCpusPerSocket} * node.sockets);
    return static_cast<int>(
        std::clamp<std::int64_t>(node.effectiveCpus() - cap + partitionCpus, 0, node.effectiveCpus()));
}

void Demand::restrictTo(const Places& places)
{
    usable &= places.nodes;
    excludedComputeNodes |= computeNodesOf(midplanesTouchedBy(places.computeNodes)) - places.computeNodes;
}

void Demand::exclude(const Places& places, const Bitset& cables)
{
    usable -= places.wholeNodes();
    reservedMidplanes |= places.nodes;
    excludedComputeNodes |= places.computeNodes;
    excludedCables |= cables;
}

void Demand::avoid(const Outage& currentOutage)
{
    outage = currentOutage;
    excludedComputeNodes |= currentOutage.closedComputeNodes;
    excludedCables |= currentOutage.cables;
}

bool Demand::allows(const Resources& resources) const
{
    return usable.containsAll(resources.nodes) && !excludedCables.intersects(resources.cables)
           && (excludedComputeNodes.empty() || !excludedComputeNodes.intersects(resources.places().allComputeNodes()));
}

Bitset Demand::fullyUsableNodes() const
{
    return usable - midplanesTouchedBy(excludedComputeNodes);
}

bool mayWaitForBoot(const JobRequest& request, const ClusterConfig& config)
{
    const auto& modes = config.modes;
    const bool wantsHbm = modes.isKnl && std::ranges::count(request.gres, hbmGres, &GresRequest::name) > 0;
    return config.traits().canRebootNodes
           && (request.reboot || config.savesPower() || wantsHbm || !modesNamedIn(request.constraint, modes).empty());
}

Hardware::Hardware()
    : m_usesCaches(cachesOffScopes == 0)
{
}

std::unique_ptr<Hardware> Hardware::of(std::shared_ptr<const ClusterConfig> config)
{
    if (config->torus)
        return TorusHardware::of(config->blueGene());
    return std::make_unique<NodePool>(std::move(config));
}

std::unique_ptr<TorusHardware> TorusHardware::of(const TorusConfig& config)
{
    if (config.layout == LayoutMode::Dynamic)
        return std::make_unique<DynamicTorus>(config);
    return std::make_unique<FixedBlocks>(config);
}

} // namespace toroid
