// SPDX-License-Identifier: GPL-3.0-only
#include "hardware/torus/locations.h"

#include "cluster/midplane.h"
#include "slurmtext/host_list.h"

namespace toroid {

RackPosition rackPositionOf(const TorusShape& shape, int midplane)
{
    constexpr int midplanesPerRack = 2;
    const int midplanesPerRow = shape.size[dimensionLetters.find('Y')] * shape.size[dimensionLetters.find('Z')];
    return {midplane / midplanesPerRow, midplane % midplanesPerRow / midplanesPerRack,
            midplane % midplanesPerRow % midplanesPerRack};
}

std::string midplaneLocation(const TorusShape& shape, int midplane)
{
    constexpr int base = 36;
    const auto position = rackPositionOf(shape, midplane);
    const auto last = rackPositionOf(shape, shape.midplaneCount() - 1);
    const auto paddedBase36 = [](int number, int highest) {
        return highest < base ? std::string{base36Digit(number)}
                              : std::string{base36Digit(number / base), base36Digit(number % base)};
    };
    return fmt::format("R{}{}-M{}", paddedBase36(position.row, last.row), paddedBase36(position.rack, last.rack),
                       position.midplane);
}

std::string computeNodeLocation(const TorusShape& shape, int midplane, int computeNode)
{
    return fmt::format("{}-N{:02}-J{:02}", midplaneLocation(shape, midplane), computeNode / boardSize,
                       computeNode % boardSize);
}

} // namespace toroid
