// SPDX-License-Identifier: GPL-3.0-only
#include "hardware/torus/locations.h"

#include "cluster/midplane.h"
#include "slurmtext/host_list.h"

namespace toroid {

std::string midplaneLocation(const TorusShape& shape, int midplane)
{
    constexpr int base = 36;
    const int rowSize = shape.size[2] * shape.size[3];
    const auto digits = [](int number, int highest) {
        return highest < base ? std::string{base36Digit(number)}
                              : std::string{base36Digit(number / base), base36Digit(number % base)};
    };
    return fmt::format("R{}{}-M{}", digits(midplane / rowSize, shape.midplaneCount() / rowSize - 1),
                       digits(midplane % rowSize / 2, (rowSize - 1) / 2), midplane % rowSize % 2);
}

std::string computeNodeLocation(const TorusShape& shape, int midplane, int computeNode)
{
    return fmt::format("{}-N{:02}-J{:02}", midplaneLocation(shape, midplane), computeNode / boardSize,
                       computeNode % boardSize);
}

} // namespace toroid
