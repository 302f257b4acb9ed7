// SPDX-License-Identifier: GPL-3.0-only
#include "hardware/torus/dynamic_torus.h"

#include "base/units.h"

#include <bit>

namespace toroid {
namespace {

constexpr int cores = TorusConfig::coresPerComputeNode;
constexpr int mostTasksPerComputeNode = 64;

std::vector<Coordinate> extentsOfVolume(int volume, const Coordinate& size)
{
    std::vector<Coordinate> extents;
    for (int a = 1; a <= size[0]; ++a) {
        for (int x = 1; volume % a == 0 && x <= size[1]; ++x) {
            for (int y = 1; volume % (a * x) == 0 && y <= size[2]; ++y) {
                if (volume % (a * x * y) == 0)
                    extents.push_back({a, x, y, volume / (a * x * y)});
            }
        }
    }
    return extents;
}

Result<> checkTasksPerComputeNode(const JobRequest& request)
{
    auto perNode = std::int64_t{request.tasksPerNode};
    if (perNode == 0 && request.minNodes > 0)
        perNode =
            static_cast<std::int64_t>(std::bit_ceil<std::uint64_t>(dividedRoundingUp(request.tasks, request.minNodes)));
    if (perNode > mostTasksPerComputeNode || std::popcount<std::uint64_t>(perNode) > 1)
        return fail("--ntasks-per-node comes to {}; a c-node runs 1, 2, 4, 8, 16, 32 or 64 tasks", perNode);
    if (perNode > cores && !request.overcommit)
        return fail("--ntasks-per-node comes to {}; more than {} tasks on a c-node need --overcommit", perNode, cores);
    return {};
}

std::int64_t computeNodesAskedFor(const JobRequest& request)
{
    if (request.minNodes > 0)
        return request.minNodes;
    if (request.tasksPerNode > 0)
        return dividedRoundingUp(request.tasks, request.tasksPerNode);
    return dividedRoundingUp(std::int64_t{request.tasks} * request.cpusPerTask, cores);
}

} // namespace

int DynamicTorus::midplanesFor(std::int64_t computeNodes) const
{
    const int each = m_config.computeNodesPerMidplane;
    return static_cast<int>(std::clamp<std::int64_t>(dividedRoundingUp(computeNodes, each), 1, anyNodeCount / each));
}

Result<JobSize> DynamicTorus::measure(const JobRequest& request, const Bitset& /*nodes*/, const Bitset& required,
                                      const NodeUse& /*use*/) const
{
    if (!request.gres.empty() || request.constraint.find_first_of("[*") != std::string::npos)
        return fail("GRES, and brackets or counts in a constraint, can't be used on a torus");
    TRY(checkTasksPerComputeNode(request));
    int midplanes = 0;
    if (request.geometry) {
        midplanes = midplanesFor(std::int64_t{volumeOf(*request.geometry)} * m_config.computeNodesPerMidplane);
    } else {
        midplanes = std::max(midplanesFor(computeNodesAskedFor(request)), volumeOf(m_config.shape.extentOf(required)));
        // A range takes the smallest size in it that exists.
        if (const int most = midplanesFor(request.maxNodes); most > midplanes) {
            if (const auto existing = nextBlockSize(request, midplanes); existing && *existing <= most)
                midplanes = *existing;
        }
    }
    const int computeNodes = midplanes * m_config.computeNodesPerMidplane;
    return JobSize{midplanes, computeNodes, std::int64_t{computeNodes} * cores};
}

std::optional<BlockShape> DynamicTorus::wired(const Coordinate& extent, const Connections& asked) const
{
    BlockShape shape{extent, asked};
    for (int dimension = 0; dimension < torusDimensions; ++dimension) {
        const int length = m_config.shape.size[dimension];
        const bool partial = extent[dimension] > 1 && extent[dimension] < length;
        auto& connection = shape.connections[dimension];
        if (extent[dimension] == 1)
            connection = Connection::Torus;
        else if (connection == Connection::Unspecified)
            connection = partial ? m_config.defaultConnections[dimension] : Connection::Torus;

        const bool passesThrough = partial && connection == Connection::Torus;
        if (extent[dimension] > length || (passesThrough && m_config.denyPassthrough[dimension]))
            return std::nullopt;
    }
    return shape;
}

std::vector<BlockShape> DynamicTorus::shapesFor(const JobRequest& request, int midplanes) const
{
    const auto& size = m_config.shape.size;
    std::vector<BlockShape> shapes;
    for (const auto& extent : extentsOfVolume(midplanes, size)) {
        const auto& geometry = request.geometry;
        if (geometry && (request.rotate ? !std::ranges::is_permutation(extent, *geometry) : extent != *geometry))
            continue;
        if (const auto shape = wired(extent, request.connections))
            shapes.push_back(*shape);
    }

    std::ranges::sort(shapes, {}, [&](const BlockShape& shape) {
        int shortDimensions = 0;
        int passthroughs = 0;
        for (int dimension = 0; dimension < torusDimensions; ++dimension) {
            const int extent = shape.extent[dimension];
            shortDimensions += extent < size[dimension] ? 1 : 0;
            if (extent > 1 && shape.connections[dimension] == Connection::Torus)
                passthroughs += (size[dimension] - extent) * midplanes / extent;
        }
        const bool rotated = request.geometry && shape.extent != *request.geometry;
        return std::tuple(rotated, shortDimensions, passthroughs, shape.extent);
    });
    return shapes;
}

std::optional<int> DynamicTorus::nextBlockSize(const JobRequest& request, int midplanes) const
{
    for (; midplanes <= m_config.shape.midplaneCount(); ++midplanes) {
        if (!shapesFor(request, midplanes).empty())
            return midplanes;
    }
    return std::nullopt;
}

std::optional<Allocation> DynamicTorus::place(const Demand& demand, const Resources& busy) const
{
    const auto free = demand.usable - busy.nodes;
    if (free.count() < demand.minNodes || !free.containsAll(demand.required))
        return std::nullopt;

    PerDimension<bool> gapsAllowed{};
    std::ranges::transform(m_config.denyPassthrough, gapsAllowed.begin(), std::logical_not());
    BlockFinder finder(m_config.shape, free, busy.cables);
    for (const auto& shape : shapesFor(*demand.request, demand.minNodes)) {
        if (const auto block = finder.find(shape, demand.required, gapsAllowed)) {
            const int computeNodes = demand.minNodes * m_config.computeNodesPerMidplane;
            return Allocation{
                .resources = {block->midplanes(m_config.shape), block->cables(m_config.shape), demand.minNodes},
                .size = {demand.minNodes, computeNodes, std::int64_t{computeNodes} * cores},
                .connections = block->connections,
            };
        }
    }
    return std::nullopt;
}

std::string DynamicTorus::explainMisfit(const Demand& demand) const
{
    const auto& request = *demand.request;
    const auto machine = formatGeometry(m_config.shape.size);
    if (!shapesFor(request, demand.minNodes).empty())
        return fmt::format("no block of {} midplane(s) can be made of those that the job may use", demand.minNodes);
    const bool denies = std::ranges::count(m_config.denyPassthrough, true) > 0;
    const std::string_view hint = denies ? " (DenyPassthrough rules out short tori; a mesh may fit)" : "";
    if (request.geometry) {
        return fmt::format("a block of {} midplanes doesn't fit this {} machine{}{}", formatGeometry(*request.geometry),
                           machine, request.rotate ? "" : " without rotating", hint);
    }
    const auto next = nextBlockSize(request, demand.minNodes).value_or(m_config.shape.midplaneCount());
    return fmt::format("no block of this {} machine has {} midplanes{}; the next size is {} c-nodes", machine,
                       demand.minNodes, hint, next * m_config.computeNodesPerMidplane);
}

} // namespace toroid
