// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/places.h"

#include "cluster/cluster_config.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace toroid {
namespace {

/// Applies a set operation to whole nodes or, if either side has only a part of a midplane, to c-nodes.
Places combined(const Places& left, const Places& right, const auto& combine)
{
    if (left.computeNodes.empty() && right.computeNodes.empty())
        return {combine(left.nodes, right.nodes)};
    return Places::ofComputeNodes(combine(left.allComputeNodes(), right.allComputeNodes()));
}

/// Splits at the commas outside brackets.
std::vector<std::string_view> splitOutsideBrackets(std::string_view list)
{
    std::vector<std::string_view> items;
    std::size_t first = 0;
    bool inBrackets = false;
    for (std::size_t position = 0; position <= list.size(); ++position) {
        if (position < list.size() && (list[position] != ',' || inBrackets)) {
            inBrackets = list[position] == '[' || (inBrackets && list[position] != ']');
            continue;
        }
        if (position > first)
            items.push_back(list.substr(first, position - first));
        first = position + 1;
    }
    return items;
}

struct MidplaneItem {
    int midplane = 0;
    Words ranges;
};

/// Splits an item such as `bgq0000[0-3,8]` into its midplane and ranges. Returns nothing for an ordinary host list.
std::optional<MidplaneItem> parseMidplaneItem(std::string_view item, const ClusterConfig& config)
{
    const auto bracket = item.find('[');
    const auto midplane = config.nodes.find(item.substr(0, bracket));
    if (!midplane || bracket == std::string_view::npos || !item.ends_with(']')
        || item.find_first_not_of("[,]", bracket) == std::string_view::npos)
        return std::nullopt;
    return MidplaneItem{*midplane, listItems(item.substr(bracket + 1, item.size() - bracket - 2))};
}

Result<InnerCoordinate> parseCorner(std::string_view text)
{
    InnerCoordinate corner{};
    for (std::size_t dimension = 0; dimension < corner.size(); ++dimension) {
        corner[dimension] = text.size() == corner.size() ? text[dimension] - '0' : -1;
        if (corner[dimension] < 0 || corner[dimension] >= midplaneExtent[dimension])
            return fail("'{}' is no c-node of a midplane, which has 00000 to 33331", excerpt(text));
    }
    return corner;
}

Result<Bitset> parseBox(std::string_view text)
{
    const auto separator = text.find('x');
    const auto low = TRY(parseCorner(text.substr(0, separator)));
    const auto high = TRY(parseCorner(text.substr(separator + 1)));
    if (!std::ranges::equal(low, high, std::less_equal()))
        return fail("'{}' runs backwards, and c-nodes don't wrap around", text);
    return computeNodeBox(low, high);
}

/// Parses `4` or `4-7`, and returns the c-nodes of those parts of a midplane that has `partsPerMidplane` equal parts.
Result<Bitset> parsePartRange(std::string_view range, int partsPerMidplane, std::string_view partNoun)
{
    const auto dash = range.find('-');
    const auto first = parseInteger(range.substr(0, dash)).value_or(-1);
    const auto last = parseInteger(range.substr(dash + 1)).value_or(-1);
    if (first < 0 || last < first || last >= partsPerMidplane)
        return fail("'{}' is not among a midplane's {}, which are 0 to {}", excerpt(range), partNoun,
                    partsPerMidplane - 1);
    return computeNodeRange(static_cast<int>(first) * midplaneSize / partsPerMidplane,
                            static_cast<int>(last - first + 1) * midplaneSize / partsPerMidplane);
}

/// Describes the c-nodes in a range as boxes, halving the range until each part is one box.
void addBoxes(Words& boxes, const Bitset& computeNodes, int first, int count)
{
    const auto computeNodesInRange = computeNodes & computeNodeRange(first, count);
    if (computeNodesInRange.empty())
        return;
    const auto [low, high] = cornersOf(computeNodesInRange);
    const auto digitsOf = [](const InnerCoordinate& corner) { return fmt::format("{}", fmt::join(corner, "")); };
    if (computeNodeBox(low, high) == computeNodesInRange) {
        boxes.push_back(low == high ? digitsOf(low) : digitsOf(low) + 'x' + digitsOf(high));
    } else {
        addBoxes(boxes, computeNodesInRange, first, count / 2);
        addBoxes(boxes, computeNodesInRange, first + count / 2, count / 2);
    }
}

} // namespace

Places Places::ofComputeNodes(const Bitset& computeNodes)
{
    Places places{midplanesTouchedBy(computeNodes)};
    Bitset wholeMidplanes;
    for (const int midplane : places.nodes) {
        const bool hasEveryComputeNode =
            computeNodes.nextAbsent(midplane * midplaneSize) >= (midplane + 1) * midplaneSize;
        if (hasEveryComputeNode)
            wholeMidplanes.insert(midplane);
    }
    places.computeNodes = computeNodes - computeNodesOf(wholeMidplanes);
    return places;
}

int Places::size(const ClusterConfig& config) const
{
    return wholeNodes().count() * config.computeNodesPerNode() + computeNodes.count();
}

Places operator&(const Places& left, const Places& right)
{
    return combined(left, right, std::bit_and());
}

Places operator|(const Places& left, const Places& right)
{
    return combined(left, right, std::bit_or());
}

Places operator-(const Places& left, const Places& right)
{
    return combined(left, right, std::minus());
}

Result<Places> parsePlaces(std::string_view list, const ClusterConfig& config)
{
    if (!config.torus || !config.torus->dividesMidplanes())
        return Places{TRY(config.nodes.parse(list))};
    Bitset wholeMidplanes;
    Bitset parts;
    for (const auto item : splitOutsideBrackets(list)) {
        const auto part = parseMidplaneItem(item, config);
        if (!part) {
            wholeMidplanes |= TRY(config.nodes.parse(item));
        } else if (config.torus->dimensions < torusDimensions) {
            parts |= TRY(parseMidplaneParts(item, config.torus->ioNodesPerMidplane, "I/O nodes", config));
        } else {
            for (const auto& box : part->ranges)
                parts |= toMachineNumbers(part->midplane, TRY(parseBox(box)));
        }
    }
    return Places{wholeMidplanes} | Places::ofComputeNodes(parts);
}

std::string formatPlaces(const Places& places, const ClusterConfig& config)
{
    if (places.computeNodes.empty() || !config.torus)
        return config.nodes.format(places.nodes);
    Words items{config.nodes.format(places.wholeNodes())};
    if (config.torus->dimensions < torusDimensions) {
        items.push_back(formatMidplaneParts(places.computeNodes, config.torus->ioNodesPerMidplane, config));
    } else {
        for (const int midplane : midplanesTouchedBy(places.computeNodes)) {
            Words boxes;
            addBoxes(boxes, withinMidplane(midplane, places.computeNodes), 0, midplaneSize);
            items.push_back(fmt::format("{}[{}]", config.nodes.format({midplane}), joined(boxes, ",")));
        }
    }
    std::erase(items, "");
    return joined(items, ",");
}

Result<Bitset> parseMidplaneParts(std::string_view list, int partsPerMidplane, std::string_view partNoun,
                                  const ClusterConfig& config)
{
    Bitset computeNodes;
    for (const auto item : splitOutsideBrackets(list)) {
        const auto part = parseMidplaneItem(item, config);
        if (!part)
            return fail("'{}' is not a midplane with its {}, as in {}[0]", excerpt(item), partNoun,
                        config.nodes[0].name);
        for (const auto& range : part->ranges)
            computeNodes |= toMachineNumbers(part->midplane, TRY(parsePartRange(range, partsPerMidplane, partNoun)));
    }
    return computeNodes;
}

std::string formatMidplaneParts(const Bitset& computeNodes, int partsPerMidplane, const ClusterConfig& config)
{
    Words items;
    for (const int midplane : midplanesTouchedBy(computeNodes)) {
        Bitset numbers;
        for (const int computeNode : withinMidplane(midplane, computeNodes))
            numbers.insert(computeNode * partsPerMidplane / midplaneSize);
        Words ranges;
        numbers.forEachRange([&](int first, int end) {
            ranges.push_back(end - first > 1 ? fmt::format("{}-{}", first, end - 1) : std::to_string(first));
        });
        items.push_back(fmt::format("{}[{}]", config.nodes.format({midplane}), joined(ranges, ",")));
    }
    return joined(items, ",");
}

Result<Bitset> parseCables(std::string_view list, const ClusterConfig& config)
{
    const auto shape = config.blueGene().shape;
    Bitset cables;
    for (const auto item : splitOutsideBrackets(list)) {
        const auto colon = item.rfind(':');
        const auto letter = uppered(item.substr(colon + 1));
        const auto dimension = static_cast<int>(dimensionLetters.find(letter));
        if (colon == std::string_view::npos || letter.size() != 1 || dimension < 0)
            return fail("'{}' is not a midplane and a dimension, as in {}:Z", excerpt(item), config.nodes[0].name);
        if (shape.size[dimension] < 2)
            return fail("the machine is one midplane long in {}, so it has no cables there", letter);
        for (const int midplane : TRY(config.nodes.parse(item.substr(0, colon))))
            cables.insert(shape.indexOf({midplane, dimension}));
    }
    return cables;
}

std::string formatCables(const Bitset& cables, const ClusterConfig& config)
{
    PerDimension<Bitset> origins;
    for (const int index : cables) {
        const auto cable = config.blueGene().shape.cableAt(index);
        origins.at(cable.dimension).insert(cable.midplane);
    }
    Words items;
    for (int dimension = 0; dimension < torusDimensions; ++dimension) {
        if (!origins[dimension].empty())
            items.push_back(fmt::format("{}:{}", config.nodes.format(origins[dimension]), dimensionLetters[dimension]));
    }
    return joined(items, ",");
}

} // namespace toroid
