// SPDX-License-Identifier: GPL-3.0-only
#include "hardware/torus/torus_hardware.h"

#include "hardware/torus/sub_blocks.h"
#include "slurmtext/units.h"

#include <bit>
#include <set>

namespace toroid {
namespace {

constexpr int blueGeneThreadsPerCore = 4;

const Block* activeBlockAt(const Footprint& footprint, const Demand& demand)
{
    const auto found = std::ranges::find_if(
        demand.blocks, [&](const Block& block) { return block.isActive() && block.footprint == footprint; });
    return found == demand.blocks.end() ? nullptr : &*found;
}

} // namespace

TorusHardware::TorusHardware(TorusConfig config)
    : m_config(std::move(config))
    , m_controlSystem(m_config.controlSystem)
{
}

Result<> TorusHardware::checkRequest(const JobRequest& request) const
{
    if (!request.gres.empty() || request.constraint.find_first_of("[*") != std::string::npos)
        return fail("GRES, and brackets or counts in a constraint, can't be used on a torus");
    if (request.tmpDiskMb > 0)
        return failBecause("Requested node configuration is not available", "c-nodes have no temporary disk");
    const bool geometryOmitsA = request.geometry && request.geometry->front() == 0;
    if (geometryOmitsA && m_config.dimensions == torusDimensions)
        return failBecause("insufficient dimensions in --geometry",
                           "give the midplanes in A, X, Y and Z, as in 1x1x2x4");

    const int cores = m_config.coresPerComputeNode;
    auto tasksPerComputeNode = std::int64_t{request.tasksPerNode};
    if (tasksPerComputeNode == 0 && request.minNodes > 0)
        tasksPerComputeNode =
            static_cast<std::int64_t>(std::bit_ceil<std::uint64_t>(dividedRoundingUp(request.tasks, request.minNodes)));
    const bool isZeroOrPowerOfTwo = std::popcount<std::uint64_t>(tasksPerComputeNode) <= 1;
    if (tasksPerComputeNode > cores * blueGeneThreadsPerCore || !isZeroOrPowerOfTwo)
        return fail("--ntasks-per-node comes to {}; a c-node runs a power of two, up to {}", tasksPerComputeNode,
                    cores * blueGeneThreadsPerCore);
    if (tasksPerComputeNode > cores && !request.overcommit)
        return fail("--ntasks-per-node comes to {}; more than {} tasks on a c-node need --overcommit",
                    tasksPerComputeNode, cores);
    const auto nodes = std::int64_t{request.minNodes > 0 ? roundedSize(request.minNodes) : anyNodeCount};
    const auto cpus = std::max<std::int64_t>(request.tasks, request.tasksPerNode * nodes) * request.cpusPerTask;
    if ((request.tasksPerNode > 0 && request.tasks > request.tasksPerNode * nodes)
        || (!request.overcommit && cpus > nodes * cores))
        return failBecause("More processors requested than permitted",
                           "the tasks don't fit on the c-nodes, which have {} cores each", cores);
    return {};
}

int TorusHardware::roundedSize(std::int64_t computeNodes) const
{
    const int computeNodesPerMidplane = m_config.computeNodesPerMidplane;
    if (computeNodes >= computeNodesPerMidplane || !m_config.dividesMidplanes())
        return computeNodesPerMidplane
               * static_cast<int>(std::clamp<std::int64_t>(dividedRoundingUp(computeNodes, computeNodesPerMidplane), 1,
                                                           anyNodeCount / computeNodesPerMidplane));
    const auto powerOfTwo = static_cast<int>(std::bit_ceil<std::uint64_t>(computeNodes));
    return m_config.hasSubBlocks() ? powerOfTwo : std::max(powerOfTwo, m_config.smallestBlock());
}

JobSize TorusHardware::sizeOf(int computeNodes) const
{
    return {static_cast<int>(dividedRoundingUp(computeNodes, m_config.computeNodesPerMidplane)), computeNodes,
            std::int64_t{computeNodes} * m_config.coresPerComputeNode};
}

Result<JobSize> TorusHardware::measure(const JobRequest& request, const Bitset& /*nodes*/, const Bitset& required,
                                       const NodeSharingRules& /*use*/) const
{
    TRY(checkRequest(request));
    const std::int64_t computeNodesPerMidplane = m_config.computeNodesPerMidplane;
    if (const auto geometry = geometryOf(request))
        return sizeOf(roundedSize(volumeOf(*geometry) * computeNodesPerMidplane));

    std::int64_t requestedComputeNodes = request.minNodes;
    if (requestedComputeNodes == 0 && request.tasksPerNode > 0)
        requestedComputeNodes = dividedRoundingUp(request.tasks, request.tasksPerNode);
    else if (requestedComputeNodes == 0)
        requestedComputeNodes =
            dividedRoundingUp(std::int64_t{request.tasks} * request.cpusPerTask, m_config.coresPerComputeNode);
    requestedComputeNodes = std::max<std::int64_t>(
        requestedComputeNodes,
        required.count() > 1 ? volumeOf(m_config.shape.extentOf(required)) * computeNodesPerMidplane : 1);
    // As in Slurm, a sub-block job's size is rounded only when it starts.
    if (m_config.hasSubBlocks() && requestedComputeNodes < computeNodesPerMidplane)
        return sizeOf(static_cast<int>(requestedComputeNodes));
    return sizeOf(sizeWhilePending(request, roundedSize(requestedComputeNodes),
                                   roundedSize(std::max<std::int64_t>(requestedComputeNodes, request.maxNodes))));
}

Seconds TorusHardware::longestOverhead(const JobRequest& request, const JobSize& size) const
{
    return m_controlSystem.bootTime(midplanesInLargestBlockFor(request, size)) + m_controlSystem.prologTime()
           + m_controlSystem.epilogTime();
}

std::vector<int> TorusHardware::jobSizes() const
{
    const auto sizesOfBlocks = blockSizes();
    std::set sizes(sizesOfBlocks.begin(), sizesOfBlocks.end());
    for (int size = 1; m_config.hasSubBlocks() && !sizes.empty() && size <= std::min(midplaneSize, *sizes.rbegin());
         size *= 2)
        sizes.insert(size);
    return {sizes.begin(), sizes.end()};
}

std::optional<Coordinate> TorusHardware::geometryOf(const JobRequest& request)
{
    // A geometry that gives only X, Y and Z has 0 for A.
    auto geometry = request.geometry;
    if (geometry)
        geometry->front() = std::max(geometry->front(), 1);
    return geometry;
}

bool TorusHardware::matchesGeometry(const JobRequest& request, const Coordinate& extent)
{
    const auto geometry = geometryOf(request);
    return !geometry || (request.rotate ? std::ranges::is_permutation(extent, *geometry) : extent == *geometry);
}

bool TorusHardware::isReusable(const Block& block, const JobRequest& request) const
{
    return m_config.controlSystem.reusesBlocks && block.isActive()
           && block.images == m_config.imagesFor(request.images, block.footprint);
}

bool TorusHardware::isReusable(const Footprint& footprint, const Demand& demand) const
{
    const auto* block = activeBlockAt(footprint, demand);
    return block != nullptr && isReusable(*block, *demand.request);
}

std::optional<int> TorusHardware::maxSharedCpus(const Demand& demand) const
{
    if (const int spareComputeNodes = m_config.computeNodesPerMidplane - demand.computeNodes; spareComputeNodes > 0)
        return spareComputeNodes * m_config.coresPerComputeNode;
    // With fixed blocks, a free midplane can still be unusable, because its block may clash with one in which sub-block
    // jobs run. Only place() can tell.
    return m_config.layout == LayoutMode::Dynamic ? std::optional(0) : std::nullopt;
}

/// If a sub-block job's enclosing block must first be rebooted with another image, the whole block is kept free.
Resources TorusHardware::resourcesToKeepFree(Allocation&& allocation, const Demand& demand) const
{
    const auto& enclosingBlock = allocation.footprint;
    const bool takesWholeMidplanes = allocation.resources.shares.empty();
    const auto* block = takesWholeMidplanes ? nullptr : activeBlockAt(enclosingBlock, demand);
    if (block == nullptr || block->images == m_config.imagesFor(demand.request->images, enclosingBlock))
        return std::move(allocation.resources);

    auto wholeBlock = allocateBlock(enclosingBlock).resources;
    wholeBlock.watts = allocation.resources.watts;
    return wholeBlock;
}

Allocation TorusHardware::allocateBlock(const Footprint& footprint) const
{
    if (footprint.isSmall())
        return allocatePartOfMidplane(footprint, footprint.midplanes.next(0), footprint.computeNodes);
    return {.resources = {footprint.midplanes, footprint.cables, footprint.midplanes.count()},
            .size = sizeOf(m_config.sizeOf(footprint)),
            .connections = footprint.connections,
            .footprint = footprint};
}

Allocation TorusHardware::allocatePartOfMidplane(const Footprint& block, int midplane, const Bitset& computeNodes) const
{
    const auto size = sizeOf(computeNodes.count());
    const NodeShare share{.node = midplane, .cpus = static_cast<int>(size.cpus), .computeNodes = computeNodes};
    return {.resources = {.nodes = {midplane}, .shares = {share}},
            .size = size,
            .connections = block.connections,
            .footprint = block};
}

/// Prefers a block that already has jobs, and then one that is booted.
std::optional<Allocation> TorusHardware::placeSubBlock(const Demand& demand, const Resources& busy) const
{
    const int size = roundedSize(demand.computeNodes);
    const FreeTorusParts freeParts(demand, busy);
    std::optional<Allocation> best;
    bool bestIsBooted = false;
    for (const int midplane : freeParts.midplanesWithRoomFor(size)) {
        for (const auto& enclosingBlock : blocksForSubBlockJobs(midplane, demand, busy)) {
            const auto* block = activeBlockAt(enclosingBlock, demand);
            const bool hasJobs = hasJobsInBlock(enclosingBlock, busy);
            const bool isBooted = block != nullptr && isReusable(*block, *demand.request);
            const bool hasOtherImages =
                block != nullptr && block->images != m_config.imagesFor(demand.request->images, enclosingBlock);
            const bool improvesOnBest = !best || (isBooted && !bestIsBooted);
            // A block can't be rebooted with the job's images while other jobs run in it.
            if (hasJobs ? hasOtherImages : !improvesOnBest)
                continue;
            if (const auto box = findSubBlock(size, freeParts.computeNodesOn(midplane) & enclosingBlock.part())) {
                best = allocatePartOfMidplane(enclosingBlock, midplane, *box);
                bestIsBooted = isBooted;
                if (hasJobs)
                    return best;
            }
        }
    }
    return best;
}

} // namespace toroid
