// SPDX-License-Identifier: GPL-3.0-only
#include "hardware/torus/sub_blocks.h"

#include <algorithm>
#include <map>
#include <vector>

namespace toroid {
namespace {

using BoxesBySize = std::map<int, std::vector<Bitset>>;

void addBoxes(BoxesBySize& boxes, InnerCoordinate low, InnerCoordinate high, std::size_t dimension)
{
    if (dimension == low.size()) {
        auto box = computeNodeBox(low, high);
        boxes[box.count()].push_back(std::move(box));
        return;
    }
    for (int side = 1; side <= midplaneExtent[dimension]; side *= 2) {
        for (low[dimension] = 0; low[dimension] + side <= midplaneExtent[dimension]; ++low[dimension]) {
            high[dimension] = low[dimension] + side - 1;
            addBoxes(boxes, low, high, dimension + 1);
        }
    }
}

/// 12,288 in all.
BoxesBySize allBoxes()
{
    BoxesBySize boxes;
    addBoxes(boxes, {}, {}, 0);
    return boxes;
}

} // namespace

std::optional<Bitset> findSubBlock(int size, const Bitset& free)
{
    if (free.count() < size)
        return std::nullopt;
    for (int first = 0; first < midplaneSize; first += size) {
        if (free.nextGap(first) >= first + size)
            return computeNodeRun(first, size);
    }
    static const auto boxes = allBoxes();
    const auto& candidates = boxes.at(size);
    const auto found = std::ranges::find_if(candidates, [&](const Bitset& box) { return free.containsAll(box); });
    return found == candidates.end() ? std::nullopt : std::optional(*found);
}

} // namespace toroid
