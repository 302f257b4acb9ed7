// SPDX-License-Identifier: GPL-3.0-only
#include "hardware/torus/sub_blocks.h"

#include <algorithm>
#include <vector>

namespace toroid {
namespace {

/// A slab is the c-nodes within a range of one coordinate. A box is the intersection of one slab from each dimension.
using Slabs = std::array<std::vector<std::pair<int, Bitset>>, std::tuple_size_v<InnerCoordinate>>;

/// Lists each dimension's slabs with their thickness, the thinnest first.
Slabs allSlabs()
{
    Slabs slabs;
    for (std::size_t dimension = 0; dimension < slabs.size(); ++dimension) {
        InnerCoordinate low{};
        InnerCoordinate high{};
        std::ranges::transform(midplaneExtent, high.begin(), [](int extent) { return extent - 1; });
        for (int thickness = 1; thickness <= midplaneExtent[dimension]; thickness *= 2) {
            for (low[dimension] = 0; low[dimension] + thickness <= midplaneExtent[dimension]; ++low[dimension]) {
                high[dimension] = low[dimension] + thickness - 1;
                slabs[dimension].emplace_back(thickness, computeNodeBox(low, high));
            }
        }
    }
    return slabs;
}

/// Intersects `free` with one slab of each remaining dimension, and backtracks when too few c-nodes are left.
std::optional<Bitset> findBox(int size, const Bitset& free, std::size_t dimension, int volume)
{
    static const auto slabs = allSlabs();
    if (dimension == slabs.size())
        return volume == size ? std::optional(free) : std::nullopt;
    for (const auto& [thickness, slab] : slabs[dimension]) {
        const int volumeInSlab = volume / midplaneExtent[dimension] * thickness;
        if (volumeInSlab < size)
            continue;
        if (const auto freeInSlab = free & slab; freeInSlab.count() >= size) {
            if (auto box = findBox(size, freeInSlab, dimension + 1, volumeInSlab))
                return box;
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<Bitset> findSubBlock(int size, const Bitset& free)
{
    if (free.count() < size)
        return std::nullopt;
    for (int first = 0; first < midplaneSize; first += size) {
        const bool rangeIsFree = free.nextAbsent(first) >= first + size;
        if (rangeIsFree)
            return computeNodeRange(first, size);
    }
    return findBox(size, free, 0, midplaneSize);
}

} // namespace toroid
