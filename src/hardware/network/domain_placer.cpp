// SPDX-License-Identifier: GPL-3.0-only
#include "hardware/network/domain_placer.h"

#include "slurmtext/units.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>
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

bool hasSegments(const Topology& topology, int nodeCount, int segmentSize)
{
    return segmentSize > 0 && nodeCount > segmentSize
           && (topology.kind == TopologyKind::Block || topology.kind == TopologyKind::Ring);
}

int blockSizeFor(const Topology& topology, int nodeCount)
{
    const auto& sizes = topology.blockSizes;
    return *std::min(std::ranges::lower_bound(sizes, nodeCount), sizes.end() - 1);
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
        const bool isSegmented = hasSegments(m_topology, count, m_request.segmentSize);
        if (isSegmented || m_topology.kind == TopologyKind::Block) {
            if (auto allocation = isSegmented ? placeInSegments(count) : placeInBlocks(count))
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

std::vector<Bitset> DomainPlacer::blocksFor(int count) const
{
    const auto basesPerBlock =
        static_cast<std::size_t>(blockSizeFor(m_topology, count) / m_topology.blockSizes.front());
    std::vector<Bitset> blocks;
    for (std::size_t base = 0; base < m_topology.domains.size(); ++base) {
        if (base % basesPerBlock == 0)
            blocks.emplace_back();
        blocks.back() |= m_topology.domains[base].members() & m_request.candidates;
    }
    return blocks;
}

/// A job stays within one block of the smallest size that holds it, or else takes several of the largest size. It uses
/// as few base blocks as possible. Base blocks are the topology's domains, from which the larger sizes are combined.
std::optional<Allocation> DomainPlacer::placeInBlocks(int count) const
{
    const auto& sizes = m_topology.blockSizes;
    const int blockSize = blockSizeFor(m_topology, count);
    const auto bases = blocksFor(1);
    auto blocks = blocksFor(count);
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

std::vector<std::vector<int>> DomainPlacer::placesForSegments() const
{
    std::vector<std::vector<int>> places;
    if (m_topology.kind == TopologyKind::Block) {
        for (const auto& block : blocksFor(m_request.segmentSize)) {
            std::ranges::stable_partition(places.emplace_back(block.begin(), block.end()),
                                          [&](int node) { return m_request.required.contains(node); });
        }
        return places;
    }
    const auto isCandidate = [&](int node) { return m_request.candidates.contains(node); };
    for (const auto& ring : m_topology.domains) {
        // Starting at a gap keeps a stretch whole that runs past the ring's last node.
        auto nodes = ring.nodes;
        std::ranges::rotate(nodes, std::ranges::find_if_not(nodes, isCandidate));
        places.emplace_back();
        for (const int node : nodes) {
            if (isCandidate(node))
                places.back().push_back(node);
            else if (!places.back().empty())
                places.emplace_back();
        }
    }
    return places;
}

/// Segments go first where the required nodes are, then to the fullest place that holds all the rest, and otherwise to
/// the emptiest.
std::optional<Allocation> DomainPlacer::placeInSegments(int count) const
{
    const int size = m_request.segmentSize;
    if (count % size != 0)
        return std::nullopt;
    const auto inWholeSegments = [&](std::int64_t nodeCount) { return dividedRoundingUp(nodeCount, size) * size; };
    auto places = placesForSegments();
    Bitset chosen;
    const auto take = [&](std::vector<int>& place, std::int64_t nodeCount) {
        const auto end = place.begin() + std::min(nodeCount, std::ssize(place) / size * size);
        std::for_each(place.begin(), end, [&](int node) { chosen.insert(node); });
        place.erase(place.begin(), end);
    };
    for (auto& place : places) {
        const auto lastRequired = std::ranges::find_if(std::views::reverse(place),
                                                       [&](int node) { return m_request.required.contains(node); });
        take(place, inWholeSegments(place.rend() - lastRequired));
    }
    for (int missing = count - chosen.count(); missing > 0; missing = count - chosen.count()) {
        const auto best = std::ranges::min_element(places, {}, [&](const std::vector<int>& place) {
            return std::ssize(place) >= missing ? std::pair(0, std::ssize(place)) : std::pair(1, -std::ssize(place));
        });
        if (best == places.end() || std::ssize(*best) < size)
            return std::nullopt;
        take(*best, missing);
    }
    return chosen.count() == count ? placeOnExactNodes(chosen) : std::nullopt;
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

Result<> DomainPlacer::checkSegments(const Topology& topology, int minNodes, int maxNodes, int segmentSize)
{
    constexpr auto summary = "Requested topology configuration is not available";
    if (!hasSegments(topology, minNodes, segmentSize))
        return {};
    if (maxNodes / segmentSize * segmentSize < minNodes)
        return failBecause(summary, "{} nodes can't be divided into segments of {}", minNodes, segmentSize);
    if (topology.kind == TopologyKind::Block && segmentSize > topology.blockSizes.back())
        return failBecause(summary, "a segment of {} nodes is larger than the largest block, of {}", segmentSize,
                           topology.blockSizes.back());
    return {};
}

std::string DomainPlacer::whyItCannotFit(const Topology& topology, int nodes, int segmentSize)
{
    if (hasSegments(topology, nodes, segmentSize))
        return fmt::format("topology {} has no room for {} segments of {} among the nodes that it may use",
                           topology.name, dividedRoundingUp(nodes, segmentSize), segmentSize);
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
