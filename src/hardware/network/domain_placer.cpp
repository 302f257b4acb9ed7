// SPDX-License-Identifier: GPL-3.0-only
#include "hardware/network/domain_placer.h"

#include "slurmtext/units.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace toroid {
namespace {

/// Returns where a box may start along one axis. A box that spans the whole axis needs only one start.
std::vector<int> anchorsOf(int firstAnchor, int spacing, int boxLength, int axisLength)
{
    std::vector<int> anchors{firstAnchor};
    for (int offset = spacing; offset < axisLength && boxLength < axisLength; offset += spacing)
        anchors.push_back(firstAnchor + offset);
    return anchors;
}

} // namespace

DomainPlacer::DomainPlacer(const Topology& topology, const Request& request, const PickNodes& pick)
    : m_topology(topology)
    , m_request(request)
    , m_pick(pick)
{
}

std::optional<Allocation> DomainPlacer::place() const
{
    for (int count = m_request.maxNodes; count >= std::max(1, m_request.minNodes); --count) {
        if (m_topology.kind == TopologyKind::Block) {
            if (auto allocation = placeInBlocks(count))
                return allocation;
            continue;
        }
        for (const auto& domain : m_topology.domains) {
            if (auto allocation =
                    m_topology.kind == TopologyKind::Ring ? placeInRing(domain, count) : placeInTorus(domain, count))
                return allocation;
        }
    }
    return std::nullopt;
}

Bitset DomainPlacer::unionOfBest(std::vector<Bitset> sets, std::int64_t count) const
{
    std::ranges::stable_sort(sets, std::greater(), [&](const Bitset& set) {
        return std::pair(set.intersects(m_request.required), set.count());
    });
    Bitset unitedNodes;
    for (const auto& set : std::span(sets).first(std::min(std::ssize(sets), count)))
        unitedNodes |= set;
    return unitedNodes;
}

/// A job stays within one block of the smallest size that holds it, or else takes several of the largest size. It uses
/// as few base blocks as possible. Base blocks are the topology's domains, from which the larger sizes are combined.
std::optional<Allocation> DomainPlacer::placeInBlocks(int count) const
{
    const auto& sizes = m_topology.blockSizes;
    const int blockSize = *std::min(std::ranges::lower_bound(sizes, count), sizes.end() - 1);
    const auto basesPerBlock = static_cast<std::size_t>(blockSize / sizes.front());

    std::vector<Bitset> bases;
    std::vector<Bitset> blocks;
    for (const auto& base : m_topology.domains) {
        if (bases.size() % basesPerBlock == 0)
            blocks.emplace_back();
        blocks.back() |= bases.emplace_back(base.members() & m_request.candidates);
    }
    if (count > blockSize)
        blocks = {unionOfBest(blocks, dividedRoundingUp(count, blockSize))};
    // The fullest block that fits is tried first, which keeps the emptier ones for larger jobs.
    std::ranges::stable_sort(blocks, {}, &Bitset::count);

    for (const auto& block : blocks) {
        if (block.count() < count)
            continue;
        auto basesInBlock = bases;
        std::erase_if(basesInBlock, [&](const Bitset& base) { return !base.intersects(block); });
        auto allocation = m_pick(unionOfBest(std::move(basesInBlock), dividedRoundingUp(count, sizes.front())));
        if (allocation && allocation->size.nodes >= count)
            return allocation;
    }
    return std::nullopt;
}

std::optional<Allocation> DomainPlacer::placeInRing(const Domain& ring, int count) const
{
    const auto length = static_cast<int>(ring.nodes.size());
    for (int first = 0; first < length && count <= length; ++first) {
        Bitset arc;
        for (int step = 0; step < count; ++step)
            arc.insert(ring.nodes[(first + step) % length]);
        if (auto allocation = placeOnExactNodes(arc))
            return allocation;
    }
    return std::nullopt;
}

std::optional<Allocation> DomainPlacer::placeInTorus(const Domain& torus, int count) const
{
    for (const auto& [size, firstAnchor, spacing] : torus.placements) {
        if (size.volume() != count)
            continue;
        const auto anchorsInX = anchorsOf(firstAnchor.x, spacing.x, size.x, torus.size.x);
        const auto anchorsInY = anchorsOf(firstAnchor.y, spacing.y, size.y, torus.size.y);
        const auto anchorsInZ = anchorsOf(firstAnchor.z, spacing.z, size.z, torus.size.z);
        for (std::size_t index = 0; index < anchorsInX.size() * anchorsInY.size() * anchorsInZ.size(); ++index) {
            const Triple anchor{anchorsInX[index % anchorsInX.size()],
                                anchorsInY[index / anchorsInX.size() % anchorsInY.size()],
                                anchorsInZ[index / anchorsInX.size() / anchorsInY.size()]};
            if (auto allocation = placeInBox(torus, anchor, size))
                return allocation;
        }
    }
    return std::nullopt;
}

std::optional<Allocation> DomainPlacer::placeInBox(const Domain& torus, Triple anchor, Triple size) const
{
    Bitset box;
    for (int cell = 0; cell < size.volume(); ++cell) {
        const int node = torus.nodes[torus.cellAt(
            {anchor.x + cell % size.x, anchor.y + cell / size.x % size.y, anchor.z + cell / size.x / size.y})];
        if (node == Bitset::none || !m_request.candidates.contains(node))
            return std::nullopt;
        box.insert(node);
    }
    return placeOnExactNodes(box);
}

std::optional<Allocation> DomainPlacer::placeOnExactNodes(const Bitset& nodes) const
{
    if (!m_request.candidates.containsAll(nodes))
        return std::nullopt;
    auto allocation = m_pick(nodes);
    return allocation && allocation->resources.nodes == nodes ? std::move(allocation) : std::nullopt;
}

std::string DomainPlacer::whyItCannotFit(const Topology& topology, int nodes)
{
    if (topology.kind == TopologyKind::Block)
        return fmt::format("topology {} keeps a job of {} node(s) to as few of its blocks of {} as could hold it, and "
                           "none have enough that it may use",
                           topology.name, nodes, topology.blockSizes.front());
    if (topology.kind == TopologyKind::Ring)
        return fmt::format("no ring of topology {} has {} node(s) in a row that it may use", topology.name, nodes);

    std::set<int> volumes;
    for (const auto& torus : topology.domains) {
        for (const auto& placement : torus.placements)
            volumes.insert(placement.size.volume());
    }
    if (volumes.contains(nodes))
        return fmt::format("no box of {} node(s) in topology {} has only nodes that it may use, and all that it names",
                           nodes, topology.name);
    return fmt::format("topology {} has no placement of {} node(s); ask for one of these counts: {}", topology.name,
                       nodes, fmt::join(volumes, ", "));
}

} // namespace toroid
