// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/midplane.h"

#include <algorithm>

namespace toroid {
namespace {

struct Stride {
    int dimension = 0;
    int distance = 0;
};

/// How each bit of a c-node's number moves its coordinate. The low five bits select the c-node on its board, and the
/// next four the board.
constexpr auto strides =
    std::to_array<Stride>({{4, 1}, {3, 1}, {2, 1}, {1, 1}, {0, 1}, {2, 2}, {3, 2}, {0, 2}, {1, 2}});

/// Converts the numbers of midplanes or boards, which have `computeNodesPerUnit` c-nodes, to the numbers of their
/// c-nodes.
Bitset expandToComputeNodes(const Bitset& units, int computeNodesPerUnit)
{
    Bitset result;
    units.forEachRange(
        [&](int first, int end) { result.insertRange(first * computeNodesPerUnit, end * computeNodesPerUnit); });
    return result;
}

} // namespace

InnerCoordinate coordinateOfComputeNode(int computeNode)
{
    InnerCoordinate coordinate{};
    for (const auto [dimension, distance] : strides) {
        coordinate[dimension] += computeNode % 2 * distance;
        computeNode /= 2;
    }
    return coordinate;
}

int computeNodeAt(const InnerCoordinate& coordinate)
{
    int computeNode = 0;
    int weight = 1;
    for (const auto [dimension, distance] : strides) {
        computeNode += coordinate[dimension] / distance % 2 * weight;
        weight *= 2;
    }
    return computeNode;
}

Bitset computeNodeRange(int first, int count)
{
    Bitset range;
    range.insertRange(first, first + count);
    return range;
}

Bitset computeNodeBox(const InnerCoordinate& low, const InnerCoordinate& high)
{
    Bitset box;
    auto coordinate = low;
    // Count from `low` to `high` like an odometer. The loop ends when the last dimension overflows.
    for (std::size_t carry = 0; carry < coordinate.size();) {
        box.insert(computeNodeAt(coordinate));
        for (carry = 0; carry < coordinate.size() && ++coordinate[carry] > high[carry]; ++carry)
            coordinate[carry] = low[carry];
    }
    return box;
}

std::array<InnerCoordinate, 2> cornersOf(const Bitset& computeNodes)
{
    auto low = midplaneExtent;
    InnerCoordinate high{};
    for (const int computeNode : computeNodes) {
        const auto coordinate = coordinateOfComputeNode(computeNode);
        for (std::size_t dimension = 0; dimension < coordinate.size(); ++dimension) {
            low[dimension] = std::min(low[dimension], coordinate[dimension]);
            high[dimension] = std::max(high[dimension], coordinate[dimension]);
        }
    }
    return {low, high};
}

Bitset toMachineNumbers(int midplane, const Bitset& computeNodes)
{
    const int base = midplane * midplaneSize;
    Bitset result;
    computeNodes.forEachRange([&](int first, int end) { result.insertRange(base + first, base + end); });
    return result;
}

Bitset withinMidplane(int midplane, const Bitset& computeNodes)
{
    const int base = midplane * midplaneSize;
    Bitset result;
    for (int first = computeNodes.next(base); first != Bitset::none && first < base + midplaneSize;) {
        const int end = std::min(computeNodes.nextAbsent(first), base + midplaneSize);
        result.insertRange(first - base, end - base);
        first = computeNodes.next(end);
    }
    return result;
}

Bitset midplanesTouchedBy(const Bitset& computeNodes)
{
    Bitset midplanes;
    computeNodes.forEachRange(
        [&](int first, int end) { midplanes.insertRange(first / midplaneSize, (end - 1) / midplaneSize + 1); });
    return midplanes;
}

Bitset computeNodesOf(const Bitset& midplanes)
{
    return expandToComputeNodes(midplanes, midplaneSize);
}

Bitset computeNodesOfBoards(const Bitset& boards)
{
    return expandToComputeNodes(boards, boardSize);
}

} // namespace toroid
