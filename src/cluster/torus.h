// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/bitset.h"
#include "base/result.h"

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace toroid {

constexpr int torusDimensions = 4;
constexpr std::string_view dimensionLetters = "AXYZ";

template <class T>
using PerDimension = std::array<T, torusDimensions>;

/// A position, or a size, in midplanes.
using Coordinate = PerDimension<int>;

constexpr int volumeOf(const Coordinate& size)
{
    return size[0] * size[1] * size[2] * size[3];
}

enum class Connection : std::uint8_t { Unspecified = 0, Torus = 1, Mesh = 2 };
using Connections = PerDimension<Connection>;

/// The link from a midplane to its next neighbour in one dimension. The last midplane's wraps round to the first.
struct Cable {
    int midplane = 0;
    int dimension = 0;
};

/// Numbers a machine's midplanes and cables. Midplanes count up with Z fastest, which is also their names' order.
struct TorusShape {
    Coordinate size{1, 1, 1, 1};

    [[nodiscard]] constexpr int midplaneCount() const { return volumeOf(size); }
    [[nodiscard]] constexpr int midplaneAt(const Coordinate& at) const
    {
        return ((at[0] * size[1] + at[1]) * size[2] + at[2]) * size[3] + at[3];
    }
    [[nodiscard]] Coordinate coordinateOf(int midplane) const;

    [[nodiscard]] constexpr int indexOf(Cable cable) const
    {
        return cable.dimension * midplaneCount() + cable.midplane;
    }
    [[nodiscard]] constexpr Cable cableAt(int index) const
    {
        return {index % midplaneCount(), index / midplaneCount()};
    }
    [[nodiscard]] int farEnd(Cable cable) const;
    /// Returns the cables that start or end at the midplane.
    [[nodiscard]] Bitset cablesAt(int midplane) const;

    /// Counts the distinct positions that the midplanes occupy in each dimension.
    [[nodiscard]] Coordinate extentOf(const Bitset& midplanes) const;

    /// Returns the midplanes outside a block that its cables pass through.
    [[nodiscard]] Bitset passthroughs(const Bitset& midplanes, const Bitset& cables) const;

    bool operator==(const TorusShape&) const = default;
};

/// Parses `1x1x2x4` or `1,1,2,4`. If only X, Y and Z are given, A is 0.
Result<Coordinate> parseGeometry(std::string_view text);
std::string formatGeometry(const Coordinate& size);

/// Parses `TTMT`, `T,T,M,T` or `MESH`. Omitted dimensions get the type of the first. Slurm's `NAV` means Unspecified.
Result<Connections> parseConnections(std::string_view text);
std::string formatConnections(const Connections& connections);

} // namespace toroid
