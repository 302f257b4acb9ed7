// SPDX-License-Identifier: GPL-3.0-only
#include "commands/reports/block_request.h"

#include "hardware/torus/block_finder.h"
#include "slurmtext/host_list.h"
#include "slurmtext/key_value.h"

#include <algorithm>

namespace toroid {
namespace {

/// Parses `0x1x2x0`, or a midplane's digits such as `0120`. Coordinates that are left out at the end are 0.
Result<Coordinate> parseStartCorner(std::string_view text, const TorusConfig& torus)
{
    Words parts;
    for (const auto part : split(text, 'x'))
        parts.emplace_back(part);
    if (parts.size() == 1 && std::ssize(text) == torus.dimensions) {
        parts.clear();
        std::ranges::transform(text, std::back_inserter(parts), [](char digit) { return std::string{digit}; });
    }
    Coordinate corner{};
    // A three-dimensional machine has no A, so its coordinates begin with X.
    int dimension = torusDimensions - torus.dimensions;
    for (const auto& part : parts) {
        const auto position =
            part.size() == 1 ? base36Value(part.front()).value_or(-1) : parseInteger(part).value_or(-1);
        if (dimension == torusDimensions || position < 0 || position >= torus.shape.size[dimension])
            return fail("'{}' is no position in this {} machine; positions count from 0", excerpt(text),
                        torus.textOf(torus.shape.size));
        corner[dimension++] = static_cast<int>(position);
    }
    return corner;
}

Result<> readBlockSize(const std::string& word, const TorusConfig& torus, BlockRequest& request)
{
    if (parseInteger(word)) {
        request.midplanes = TRY(parseCount(word, 1));
        request.extent.reset();
        return {};
    }
    auto extent = parseGeometry(word);
    if (!extent)
        return fail("'{}' is no size; give a number of midplanes, or a shape such as {}", excerpt(word),
                    torus.textOf(torus.shape.size));
    extent->front() = std::max(1, extent->front()); // The length in A is 0 if only X, Y and Z were given.
    request.midplanes = volumeOf(*extent);
    request.extent = *extent;
    return {};
}

Result<> readBlockConnection(std::string_view text, const TorusConfig& torus, BlockRequest& request)
{
    if (equalsIgnoringCase(text, "Small")) {
        request.isSmall = true;
        return {};
    }
    auto connections = torus.fromUserOrder(TRY(parseConnections(text)));
    std::ranges::replace(connections, Connection::Unspecified, Connection::Torus);
    request.connections = connections;
    return {};
}

Result<> readBlockOption(const std::string& word, const TorusConfig& torus, BlockRequest& request)
{
    const auto [keyText, value, hasEquals] = splitKeyValue(word);
    const Setting option{std::string(keyText), std::string(value)};
    if (!hasEquals && !word.empty() && isDigit(word.front()))
        return readBlockSize(word, torus, request);
    if (option.is("Connection") || (!hasEquals && option.isAnyOf({"Mesh", "Torus", "Small"})))
        return readBlockConnection(hasEquals ? value : keyText, torus, request);

    if (option.is("Start")) {
        request.start = TRY(withErrorContext(option.key, parseStartCorner(value, torus)));
    } else if (option.isAnyOf({"Rotate", "Rotation"})) {
        request.rotates = !hasEquals || TRY(withErrorContext(option.key, parseYesNo(value)));
    } else if (option.isAnyOf({"Elongate", "Elongation"})) {
        request.elongates = !hasEquals || TRY(withErrorContext(option.key, parseYesNo(value)));
    } else if (const auto index = SmallBlocks::indexOfKey(option.key)) {
        const int count = TRY(withErrorContext(option.key, parseCount(value)));
        if (const int maxCount = midplaneSize / SmallBlocks::sizes.at(*index); count > maxCount)
            return fail("{}: a midplane has room for {}", option.key, maxCount);
        request.smallBlocks.counts.at(*index) = count;
        request.isSmall = true;
    } else {
        return fail("'{}' is not a size, Start=, Mesh, Torus, Small, Connection=, Rotate, Elongate, or a count such as "
                    "128CNBlocks=4",
                    excerpt(word));
    }
    return {};
}

bool allowsExtent(const BlockRequest& request, const Coordinate& extent)
{
    return !request.extent || request.elongates || extent == *request.extent
           || (request.rotates && std::ranges::is_permutation(extent, *request.extent));
}

/// Returns the shapes to try: the one that was asked for, then its rotations, then the rest. Within each group, those
/// with fewer partial dimensions come first. A dimension is partial if the block is longer than one midplane there, but
/// shorter than the machine.
std::vector<BlockShape> shapesToTry(const BlockRequest& request, const BlockDesign& design)
{
    const auto& machine = design.config().blueGene().shape;
    std::vector<BlockShape> shapes;
    // Each midplane is the far corner of one box that starts at the origin, so this visits every extent that fits.
    for (int midplane = 0; midplane < machine.midplaneCount(); ++midplane) {
        auto extent = machine.coordinateOf(midplane);
        std::ranges::for_each(extent, [](int& length) { ++length; });
        if (volumeOf(extent) == request.midplanes && allowsExtent(request, extent))
            shapes.push_back({extent, request.connections.value_or(design.defaultConnections(extent))});
    }
    std::ranges::sort(shapes, {}, [&](const BlockShape& shape) {
        int partialDimensions = 0;
        for (int dimension = 0; dimension < torusDimensions; ++dimension)
            partialDimensions +=
                shape.extent[dimension] > 1 && shape.extent[dimension] < machine.size[dimension] ? 1 : 0;
        const auto wanted = request.extent.value_or(shape.extent);
        return std::tuple(shape.extent != wanted, !std::ranges::is_permutation(shape.extent, wanted), partialDimensions,
                          shape.extent);
    });
    return shapes;
}

bool passesThroughWhereDenied(const BlockShape& shape, const TorusConfig& torus)
{
    for (int dimension = 0; dimension < torusDimensions; ++dimension) {
        if (torus.denyPassthrough[dimension] && shape.connections[dimension] == Connection::Torus
            && shape.extent[dimension] > 1 && shape.extent[dimension] < torus.shape.size[dimension])
            return true;
    }
    return false;
}

BlockDesign::Line blockDefinitionAt(const BlockPositions& positions, const BlockRequest& request,
                                    const TorusShape& machine)
{
    const auto footprint = positions.footprint(machine);
    return {footprint.midplanes, footprint.connections, request.smallBlocks, request.images};
}

Result<BlockDesign::Line> placeAtCorner(const Coordinate& corner, const BlockShape& shape, const BlockRequest& request,
                                        const BlockDesign& design, const Bitset& down)
{
    const auto& config = design.config();
    const auto& machine = config.blueGene().shape;
    BlockPositions positions{.connections = shape.connections};
    for (int dimension = 0; dimension < torusDimensions; ++dimension) {
        for (int step = 0; step < shape.extent[dimension]; ++step)
            positions.positions[dimension] |= positionBit((corner[dimension] + step) % machine.size[dimension]);
    }
    auto line = blockDefinitionAt(positions, request, machine);
    if (line.midplanes.intersects(down))
        return fail("block {} needs {}, which is down", config.nodes.format(line.midplanes),
                    config.nodes.format(line.midplanes & down));
    const auto block = design.footprintOf(line);
    for (const auto& otherDefinition : design.lines) {
        const auto other = design.footprintOf(otherDefinition);
        if (other == block && otherDefinition.smallBlocks == line.smallBlocks)
            return fail("there is such a block on {} already", config.nodes.format(line.midplanes));
        if (design.layout == LayoutMode::Static && other.clashesWith(block))
            return fail("block {} would share {} with block {}; only 'layout overlap' allows that",
                        config.nodes.format(line.midplanes), describeClash(block, other, config),
                        config.nodes.format(other.midplanes));
    }
    return line;
}

Result<BlockDesign::Line> placeAnywhere(const std::vector<BlockShape>& shapes, const BlockRequest& request,
                                        const BlockDesign& design, const Bitset& down)
{
    const auto& torus = design.config().blueGene();
    auto freeMidplanes = Bitset::filled(torus.shape.midplaneCount()) - down;
    Bitset busyCables;
    for (const auto& line : design.lines) {
        freeMidplanes -= line.midplanes;
        // Small blocks need no cables.
        busyCables |= request.isSmall ? Bitset() : design.footprintOf(line).cables;
    }
    if (freeMidplanes.count() < request.midplanes)
        return fail("the block needs {} midplane(s), and only {} are free", request.midplanes, freeMidplanes.count());

    BlockFinder finder(TorusLines(torus.shape), freeMidplanes, busyCables);
    PerDimension<bool> passthroughAllowed{};
    std::ranges::transform(torus.denyPassthrough, passthroughAllowed.begin(), std::logical_not());
    // Try every shape on consecutive midplanes before trying any that skips some.
    for (const auto& mayPassThrough : {PerDimension<bool>{}, passthroughAllowed}) {
        for (const auto& shape : shapes) {
            if (const auto positions = finder.find(shape, {}, mayPassThrough))
                return blockDefinitionAt(*positions, request, torus.shape);
        }
    }
    return fail("the free midplanes {} and their free cables make no such block; a Mesh needs fewer cables{}",
                design.config().nodes.format(freeMidplanes),
                request.extent && !request.elongates ? ", and Rotate or Elongate allows other shapes" : "");
}

} // namespace

Result<BlockRequest> parseBlockRequest(std::span<const std::string> words, const TorusConfig& torus)
{
    if (words.empty())
        return fail("give a number of midplanes, a shape such as {}, or Small", torus.textOf(torus.shape.size));
    BlockRequest request;
    for (const auto& word : words)
        TRY(readBlockOption(word, torus, request));
    if (!request.isSmall)
        return request;
    if (request.connections)
        return fail("small blocks use no cables, so they are neither Mesh nor Torus");
    if (const int unusedComputeNodes = request.smallBlocks.remainingComputeNodes(); unusedComputeNodes < 0)
        return fail("the small blocks add up to {} c-nodes, and a midplane has {}", midplaneSize - unusedComputeNodes,
                    midplaneSize);
    request.smallBlocks.fillMidplane();
    return request;
}

Result<BlockDesign::Line> placeBlock(const BlockRequest& request, const BlockDesign& design, const Bitset& down)
{
    const auto& torus = design.config().blueGene();
    auto shapes = shapesToTry(request, design);
    if (shapes.empty())
        return fail("no block of {} midplanes fits this {} machine",
                    request.extent ? torus.textOf(*request.extent) : std::to_string(request.midplanes),
                    torus.textOf(torus.shape.size));
    std::erase_if(shapes, [&](const BlockShape& shape) { return passesThroughWhereDenied(shape, torus); });
    if (shapes.empty())
        return fail("as a torus the block would pass through other midplanes, which DenyPassthrough forbids; use Mesh");

    // A midplane that lacks node boards can still have small blocks.
    const auto unusable =
        request.isSmall ? down : down | midplanesTouchedBy(computeNodesOfBoards(torus.controlSystem.missingBoards));
    if (!request.start)
        return placeAnywhere(shapes, request, design, unusable);
    for (const auto& shape : shapes) {
        if (auto line = placeAtCorner(*request.start, shape, request, design, unusable))
            return line;
    }
    // No shape fits. Try the preferred one again for its error.
    return placeAtCorner(*request.start, shapes.front(), request, design, unusable);
}

} // namespace toroid
