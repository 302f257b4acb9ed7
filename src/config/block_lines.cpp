// SPDX-License-Identifier: GPL-3.0-only
#include "config/block_lines.h"

#include "hardware/torus/wiring.h"
#include "slurmtext/host_list.h"

#include <algorithm>
#include <map>

namespace toroid {
namespace {

constexpr auto imageKinds = std::to_array<std::string_view>(
    {"MloaderImage", "BlrtsImage", "LinuxImage", "RamDiskImage", "CnloadImage", "IoloadImage"});

constexpr auto smallBlockSizeKeys = std::to_array<Keyword<int>>({
    {16, "16CNBlocks"},
    {32, "32CNBlocks"},
    {64, "64CNBlocks"},
    {128, "128CNBlocks"},
    {256, "256CNBlocks"},
    {32, "NodeCards"},
    {128, "Quarters"},
});

/// The settings of one `MPs=` line.
struct BlockLine {
    Bitset midplanes;
    Connections connections{Connection::Torus, Connection::Torus, Connection::Torus, Connection::Torus};
    bool isSmall = false;
    std::map<int, int> smallBlockCountBySize;
    Images images;
};

Result<> readSetting(const Setting& setting, BlockLine& line, const TorusConfig& torus)
{
    if (setting.is("Type") && abbreviates(setting.value, "small")) {
        line.isSmall = true;
    } else if (setting.is("Type")) {
        line.connections = torus.fromUserOrder(TRY(parseConnections(setting.value)));
        std::ranges::replace(line.connections, Connection::Unspecified, Connection::Torus);
    } else if (imageKindOf(setting.key)) {
        line.images.push_back(TRY(readImage(setting, torus)));
    } else if (const auto size = parseKeyword(smallBlockSizeKeys, setting.key)) {
        line.smallBlockCountBySize[*size] = TRY(parseCount(setting.value));
        line.isSmall = line.isSmall || line.smallBlockCountBySize[*size] > 0;
    } else {
        return fail("a block takes Type, an image, and 32CNBlocks, 64CNBlocks, 128CNBlocks or 256CNBlocks");
    }
    return {};
}

Result<std::vector<Footprint>> smallBlocksOf(const BlockLine& line, const TorusConfig& torus)
{
    if (!torus.dividesMidplanes())
        return fail("with MidplaneNodeCnt={} a midplane has no small blocks; describe a part of a midplane with "
                    "MidplaneNodeCnt=512 and SubMidplaneSystem=YES",
                    torus.computeNodesPerMidplane);
    std::int64_t total = 0;
    for (const auto& [size, count] : line.smallBlockCountBySize) {
        if (count > 0 && size < torus.smallestBlock())
            return fail("with IONodesPerMP={} the smallest block has {} c-nodes, not {}", torus.ioNodesPerMidplane,
                        torus.smallestBlock(), size);
        total += std::int64_t{size} * count;
    }
    if (total != midplaneSize)
        return fail("the small blocks add up to {} c-nodes; they must fill the midplane's 512, as 128CNBlocks=4 does",
                    total);
    std::vector<Footprint> blocks;
    for (const int midplane : line.midplanes) {
        int first = 0;
        for (const auto& [size, count] : line.smallBlockCountBySize) {
            for (int number = 0; number < count; ++number, first += size)
                blocks.push_back(Footprint::inside(midplane, first, size));
        }
    }
    return blocks;
}

Result<std::vector<Footprint>> wholeMidplaneBlockOf(const BlockLine& line, const ClusterConfig& config)
{
    const auto& torus = config.blueGene();
    const auto block = BlockPositions::around(line.midplanes, line.connections, torus.shape).footprint(torus.shape);
    if (block.midplanes != line.midplanes)
        return fail("{} is no box, so it can't be a block; it lacks {}", config.nodes.format(line.midplanes),
                    config.nodes.format(block.midplanes - line.midplanes));
    for (const int index : block.cables) {
        if (const auto cable = torus.shape.cableAt(index);
            torus.denyPassthrough[cable.dimension] && !block.midplanes.contains(cable.midplane))
            return fail("the block passes through {} in {}, which DenyPassthrough forbids; make it a mesh without gaps",
                        config.nodes[cable.midplane].name, dimensionLetters[cable.dimension]);
    }
    return std::vector{block};
}

/// Returns the block of exactly these midplanes, if they form a box. It is a torus wherever DenyPassthrough allows one.
std::optional<Footprint> blockOfExactly(const Bitset& midplanes, const ClusterConfig& config)
{
    const auto& torus = config.blueGene();
    const auto extent = torus.shape.extentOf(midplanes);
    BlockLine line{midplanes};
    for (int dimension = 0; dimension < torusDimensions; ++dimension) {
        if (torus.denyPassthrough[dimension] && extent[dimension] < torus.shape.size[dimension])
            line.connections[dimension] = Connection::Mesh;
    }
    const auto blocks = wholeMidplaneBlockOf(line, config);
    return blocks && !midplanes.empty() ? std::optional(blocks->front()) : std::nullopt;
}

/// Adds the block of the whole machine if the partitions cover it. If some midplanes are in no partition, DOWN or
/// FUTURE, adds the block that the defined blocks make together.
void addImplicitBlocks(std::vector<BlockDefinition>& blocks, const ClusterConfig& config)
{
    Bitset inPartitions;
    for (const auto& partition : config.partitions)
        inPartitions |= partition.nodes;
    Bitset downOrFuture;
    for (const auto& [nodes, status] : config.initialStatuses)
        downOrFuture = status.down || status.future ? downOrFuture | nodes : downOrFuture - nodes;
    Bitset inBlocks;
    for (const auto& block : blocks)
        inBlocks |= block.footprint.midplanes;

    const auto addBlockOf = [&](const Bitset& midplanes) {
        if (const auto footprint = blockOfExactly(midplanes, config);
            footprint && std::ranges::count(blocks, *footprint, &BlockDefinition::footprint) == 0)
            blocks.push_back({.footprint = *footprint, .isImplicit = true});
    };
    if ((inPartitions - downOrFuture).count() < config.nodes.count())
        addBlockOf(inBlocks);
    if (inPartitions.count() == config.nodes.count())
        addBlockOf(inPartitions);
}

} // namespace

Result<Bitset> parseMidplanes(const std::string& list, const ClusterConfig& config)
{
    const auto& first = config.nodes[0].name;
    const auto prefix = first.substr(0, first.size() - config.blueGene().dimensions);
    const bool lacksPrefix = list.starts_with('[') || (!list.empty() && base36Value(list.front()));
    auto midplanes = config.nodes.parse(!lacksPrefix            ? list
                                        : list.starts_with('[') ? prefix + list
                                                                : prefix + '[' + list + ']');
    if (!midplanes)
        return fail("{}; the machine is {}", midplanes.error().message(),
                    config.nodes.format(Bitset::filled(config.nodes.count())));
    if (midplanes->empty())
        return fail("no midplane is named");
    return midplanes;
}

bool definesBlocks(const ConfigLine& line)
{
    return line.beginsWith("MPs") || line.beginsWith("BPs");
}

Result<std::vector<BlockDefinition>> readBlockLine(const ConfigLine& text, const ClusterConfig& config)
{
    const auto& torus = config.blueGene();
    BlockLine line{
        TRY(withErrorContext(text.settings.front().key, parseMidplanes(text.settings.front().value, config)))};
    for (const auto& setting : text.settingsAfterFirst())
        TRY(withErrorContext(setting.key, readSetting(setting, line, torus)));
    std::vector<BlockDefinition> blocks;
    for (auto& footprint : TRY(line.isSmall ? smallBlocksOf(line, torus) : wholeMidplaneBlockOf(line, config)))
        blocks.push_back({std::move(footprint), line.images});
    return blocks;
}

std::optional<std::string_view> imageKindOf(std::string_view key)
{
    const auto* kind =
        std::ranges::find_if(imageKinds, [&](std::string_view kindName) { return equalsIgnoringCase(kindName, key); });
    return kind == imageKinds.end() ? std::nullopt : std::optional(*kind);
}

Result<Image> readImage(const Setting& setting, const TorusConfig& torus)
{
    const auto kind = imageKindOf(setting.key).value_or("");
    const bool isBlueGeneQ = torus.dimensions == torusDimensions;
    if (kind != "MloaderImage" && isBlueGeneQ)
        return fail("{} is for BlueGene/L and /P; a BlueGene/Q has only MloaderImage", setting.key);
    if (setting.value.empty())
        return fail("{} names no image", setting.key);
    return Image{std::string(kind), setting.value};
}

std::vector<BlockDefinition> readBlockLines(const Location& file, const std::vector<ConfigLine>& lines,
                                            const ClusterConfig& config, Diagnostics& diagnostics)
{
    const auto& torus = config.blueGene();
    std::vector<BlockDefinition> blocks;
    std::vector<int> lineNumberOfBlock;
    for (const auto& line : lines) {
        if (!definesBlocks(line))
            continue;
        if (torus.layout == LayoutMode::Dynamic) {
            diagnostics.warning(line.where, "block definitions are ignored with LayoutMode=DYNAMIC");
            continue;
        }
        const auto lineBlocks = readBlockLine(line, config);
        diagnostics.reportIfFailed(line.where, lineBlocks);
        for (const auto& block : lineBlocks.value_or(std::vector<BlockDefinition>())) {
            const auto conflictingBlock = std::ranges::find_if(
                blocks, [&](const BlockDefinition& other) { return other.footprint.clashesWith(block.footprint); });
            if (conflictingBlock != blocks.end() && torus.layout == LayoutMode::Static) {
                diagnostics.error(
                    line.where,
                    fmt::format(
                        "block {} shares {} with block {} of line {}; change one of them, or use LayoutMode=OVERLAP",
                        formatPlaces(block.footprint.places(), config),
                        describeClash(block.footprint, conflictingBlock->footprint, config),
                        formatPlaces(conflictingBlock->footprint.places(), config),
                        lineNumberOfBlock[conflictingBlock - blocks.begin()]));
                break;
            }
            if (std::ranges::count(blocks, block.footprint, &BlockDefinition::footprint) == 0) {
                blocks.push_back(block);
                lineNumberOfBlock.push_back(line.where.line);
            }
        }
    }
    if (torus.isSubMidplaneSystem && std::ranges::none_of(lines, definesBlocks))
        diagnostics.error(
            file, "SubMidplaneSystem needs its blocks defined; add a line such as MPs=0000 Type=SMALL 32CNBlocks=16");

    if (torus.layout != LayoutMode::Dynamic && !torus.isSubMidplaneSystem)
        addImplicitBlocks(blocks, config);
    std::erase_if(blocks,
                  [missingHardware = Outage{.computeNodes = computeNodesOfBoards(torus.controlSystem.missingBoards)}](
                      const BlockDefinition& block) { return missingHardware.affects(block.footprint); });
    return blocks;
}

} // namespace toroid
