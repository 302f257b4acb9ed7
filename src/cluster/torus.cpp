// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/torus.h"

#include "base/text.h"

#include <algorithm>
#include <bit>

namespace toroid {

Coordinate TorusShape::coordinateOf(int midplane) const
{
    Coordinate at{};
    for (int dimension = torusDimensions - 1; dimension >= 0; --dimension) {
        at[dimension] = midplane % size[dimension];
        midplane /= size[dimension];
    }
    return at;
}

int TorusShape::farEnd(Cable cable) const
{
    auto at = coordinateOf(cable.midplane);
    at[cable.dimension] = (at[cable.dimension] + 1) % size[cable.dimension];
    return midplaneAt(at);
}

Bitset TorusShape::cablesAt(int midplane) const
{
    Bitset cables;
    for (int dimension = 0; dimension < torusDimensions; ++dimension) {
        auto before = coordinateOf(midplane);
        before[dimension] = (before[dimension] + size[dimension] - 1) % size[dimension];
        if (size[dimension] > 1)
            cables |= {indexOf({midplane, dimension}), indexOf({midplaneAt(before), dimension})};
    }
    return cables;
}

Coordinate TorusShape::extentOf(const Bitset& midplanes) const
{
    PerDimension<Bitset> positions;
    for (const int midplane : midplanes) {
        const auto at = coordinateOf(midplane);
        for (int dimension = 0; dimension < torusDimensions; ++dimension)
            positions[dimension].insert(at[dimension]);
    }
    Coordinate extent{};
    std::ranges::transform(positions, extent.begin(), &Bitset::count);
    return extent;
}

Bitset TorusShape::passthroughs(const Bitset& midplanes, const Bitset& cables) const
{
    Bitset touched;
    for (const int cable : cables)
        touched.insert(cableAt(cable).midplane);
    return touched - midplanes;
}

Result<Coordinate> parseGeometry(std::string_view text)
{
    auto list = lowered(text);
    std::ranges::replace(list, 'x', ',');
    const auto parts = split(list, ',');
    const int omittedDimensions = torusDimensions - static_cast<int>(parts.size());
    if (omittedDimensions != 0 && omittedDimensions != 1) {
        return fail("{} dimensions in --geometry: give the midplanes in A, X, Y and Z, as in 1x1x2x4",
                    parts.size() < torusDimensions ? "insufficient" : "too many");
    }
    // A midplane's name has one base-36 digit for each dimension.
    constexpr int maxLength = 36;
    Coordinate size{};
    for (int dimension = omittedDimensions; dimension < torusDimensions; ++dimension) {
        const auto length = parseInteger(parts[dimension - omittedDimensions]);
        if (!length || *length < 1 || *length > maxLength)
            return fail("invalid --geometry: '{}' is not a number of midplanes from 1 to 36",
                        excerpt(parts[dimension - omittedDimensions]));
        size[dimension] = static_cast<int>(*length);
    }
    return size;
}

std::string formatGeometry(const Coordinate& size)
{
    return fmt::format("{}x{}x{}x{}", size[0], size[1], size[2], size[3]);
}

Result<Connections> parseConnections(std::string_view text)
{
    auto parts = listItems(text);
    const bool hasOneLetterPerDimension =
        text.size() >= torusDimensions - 1 && text.find_first_not_of("TMtm") == std::string_view::npos;
    if (hasOneLetterPerDimension) {
        parts.clear();
        for (const char letter : text)
            parts.emplace_back(1, letter);
    }
    if (parts.empty() || parts.size() > torusDimensions)
        return fail("'{}' is not one connection type, or one for each of A, X, Y and Z", excerpt(text));

    Connections connections{};
    for (std::size_t dimension = 0; dimension < connections.size(); ++dimension) {
        const auto& part = parts[dimension < parts.size() ? dimension : 0];
        if (abbreviates(part, "torus"))
            connections[dimension] = Connection::Torus;
        else if (abbreviates(part, "mesh"))
            connections[dimension] = Connection::Mesh;
        else if (!abbreviates(part, "nav"))
            return fail("'{}' is neither TORUS nor MESH", excerpt(part));
    }
    return connections;
}

std::string formatConnections(const Connections& connections)
{
    Words letters;
    for (const auto connection : connections)
        letters.emplace_back(connection == Connection::Torus ? "T" : connection == Connection::Mesh ? "M" : "N");
    return joined(letters, ",");
}

} // namespace toroid
