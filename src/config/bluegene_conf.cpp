// SPDX-License-Identifier: GPL-3.0-only
#include "config/bluegene_conf.h"

#include "config/block_lines.h"

#include <algorithm>
#include <bit>

namespace toroid {
namespace {

constexpr int maxIoNodesOfBlueGeneQ = 16;
constexpr int maxIoNodes = 64;
constexpr int maxMidplaneSize = 1024;
constexpr int maxBridgeLogLevel = 4;
/// Begins the key of an alternative image, such as AltMloaderImage.
constexpr std::string_view altPrefix = "Alt";

constexpr auto generalKeys = std::to_array<std::string_view>(
    {"AllowSubBlockAllocations", "AltMloaderImage", "BridgeAPILogFile", "BridgeAPIVerbose", "DefaultConnType",
     "DenyPassthrough", "IONodesPerMP", "LayoutMode", "MaxBlockInError", "MidplaneNodeCnt", "MloaderImage", "MPs",
     "NodeCardNodeCnt", "RebootQOSList", "SubMidplaneSystem"});

Result<PerDimension<bool>> parseDimensions(std::string_view text)
{
    PerDimension<bool> isNamed{};
    for (const auto& item : listItems(uppered(text))) {
        if (item == "ALL")
            isNamed.fill(true);
        else if (const auto dimension = dimensionLetters.find(item); item.size() == 1 && dimension != std::string::npos)
            isNamed[dimension] = true;
        else
            return fail("'{}' is not A, X, Y, Z or ALL", excerpt(item));
    }
    return isNamed;
}

Result<int> parseIntegerInRange(std::string_view text, int lowest, int highest)
{
    const auto number = parseInteger(text);
    if (!number || *number < lowest || *number > highest)
        return fail("'{}' is not a whole number from {} to {}", excerpt(text), lowest, highest);
    return static_cast<int>(*number);
}

/// Returns false for an unknown key.
Result<bool> readSetting(const Setting& setting, TorusConfig& torus)
{
    const auto& value = setting.value;
    if (setting.is("IONodesPerMP") || setting.is("Numpsets")) {
        torus.ioNodesPerMidplane =
            static_cast<int>(std::bit_floor<unsigned>(std::min(TRY(parseCount(value, 1)), maxIoNodes)));
    } else if (setting.is("MidplaneNodeCnt") || setting.is("BasePartitionNodeCnt")) {
        torus.computeNodesPerMidplane = TRY(parseIntegerInRange(value, 1, maxMidplaneSize));
    } else if (setting.is("NodeCardNodeCnt") || setting.is("NodeBoardNodeCnt")) {
        torus.computeNodesPerBoard = TRY(parseCount(value, 1));
    } else if (setting.is("DefaultConnType")) {
        torus.defaultConnections = TRY(parseConnections(value));
        std::ranges::replace(torus.defaultConnections, Connection::Unspecified, Connection::Torus);
    } else if (setting.is("DenyPassthrough")) {
        torus.denyPassthrough = TRY(parseDimensions(value));
    } else if (setting.is("LayoutMode")) {
        torus.layout = TRY(parseKeyword(layoutModes, value));
    } else if (setting.is("SubMidplaneSystem")) {
        torus.isSubMidplaneSystem = TRY(parseYesNo(value));
    } else if (setting.is("AllowSubBlockAllocations") || setting.is("AllowSubBlockAllocation")) {
        torus.allowsSubBlocks = TRY(parseYesNo(value));
    } else if (setting.is("MaxBlockInError")) {
        torus.maxFailedPercent = TRY(parseIntegerInRange(value, 0, 100));
    } else if (setting.is("RebootQOSList")) {
        torus.rebootQos = listItems(lowered(value));
    } else if (setting.is("BridgeAPILogFile")) {
        torus.bridgeLogFile = value;
    } else if (setting.is("BridgeAPIVerbose")) {
        torus.bridgeLogLevel = TRY(parseIntegerInRange(value, 0, maxBridgeLogLevel));
    } else {
        return false;
    }
    return true;
}

void reportUnknownKey(const Location& where, const std::string& key, Diagnostics& diagnostics)
{
    const Words keys(generalKeys.begin(), generalKeys.end());
    diagnostics.error(where, fmt::format("{}: bluegene.conf has no such key{}", key, didYouMean(key, keys)),
                      unknownKeyKind(key, keys), key);
}

bool isAlternativeImage(const Setting& setting)
{
    return setting.key.size() > altPrefix.size()
           && equalsIgnoringCase(setting.key.substr(0, altPrefix.size()), altPrefix)
           && imageKindOf(setting.key.substr(altPrefix.size()));
}

bool isAboutImages(const Setting& setting)
{
    return imageKindOf(setting.key) || isAlternativeImage(setting) || setting.is("Groups");
}

Result<> readImages(const ConfigLine& line, TorusConfig& torus)
{
    AlternativeImage* alternative = nullptr;
    for (const auto& setting : line.settings) {
        if (setting.is("Groups") && alternative == nullptr)
            return fail("Groups= belongs after an alternative image, such as AltMloaderImage=PATH");
        if (setting.is("Groups")) {
            alternative->groups = listItems(setting.value);
        } else if (isAlternativeImage(setting)) {
            const auto image = TRY(readImage({setting.key.substr(altPrefix.size()), setting.value}, torus));
            alternative = &torus.alternativeImages.emplace_back(AlternativeImage{image});
        } else if (imageKindOf(setting.key)) {
            torus.defaultImages = torus.withDefaults({TRY(readImage(setting, torus))});
        }
    }
    return {};
}

bool hasDefaultImage(std::string_view kind, const TorusConfig& torus)
{
    return std::ranges::count(torus.defaultImages, kind, &Image::kind) > 0;
}

bool hasImage(std::string_view kind, const TorusConfig& torus)
{
    return hasDefaultImage(kind, torus)
           || std::ranges::any_of(torus.alternativeImages,
                                  [&](const AlternativeImage& alternative) { return alternative.image.kind == kind; });
}

} // namespace

TorusConfig readBlueGeneConf(const Location& file, const std::vector<ConfigLine>& lines, Diagnostics& diagnostics)
{
    TorusConfig torus{.layout = LayoutMode::Static};
    bool hasIoNodeSetting = false;
    for (const auto& line : lines) {
        if (definesBlocks(line))
            continue;
        for (const auto& setting : line.settings) {
            hasIoNodeSetting = hasIoNodeSetting || setting.is("IONodesPerMP") || setting.is("Numpsets");
            const auto wasRead =
                isAboutImages(setting) ? true : withErrorContext(setting.key, readSetting(setting, torus));
            if (diagnostics.reportIfFailed(line.where, wasRead) && !*wasRead)
                reportUnknownKey(line.where, setting.key, diagnostics);
        }
    }
    if (!hasIoNodeSetting)
        diagnostics.error(file, "IONodesPerMP is required; most machines have 4, 8 or 16");
    if (torus.isSubMidplaneSystem && torus.layout == LayoutMode::Dynamic)
        diagnostics.error(
            file, "SubMidplaneSystem can't have LayoutMode=DYNAMIC; define small blocks with STATIC or OVERLAP");
    if (!torus.dividesMidplanes())
        diagnostics.warning(file, "with a MidplaneNodeCnt other than 512, jobs get whole midplanes only");
    return torus;
}

void finishBlueGeneConf(const Location& file, const std::vector<ConfigLine>& lines, ClusterConfig& config,
                        Diagnostics& diagnostics)
{
    if (!config.torus)
        return;
    auto& torus = *config.torus;
    for (const auto& line : lines) {
        if (!definesBlocks(line))
            diagnostics.reportIfFailed(line.where, readImages(line, torus));
    }
    // If a kind of image has no default, its first alternative becomes the default. Anyone may boot a default image, so
    // alternatives with Groups= are skipped, as is the wildcard `*`.
    for (const auto& [image, groups] : torus.alternativeImages) {
        if (!hasDefaultImage(image.kind, torus) && image.path != "*" && groups.empty())
            torus.defaultImages = torus.withDefaults({image});
    }
    if (!hasDefaultImage("MloaderImage", torus))
        diagnostics.error(file, fmt::format("MloaderImage is required{}; any path will do, as it is never opened",
                                            hasImage("MloaderImage", torus)
                                                ? ", as no AltMloaderImage is a path that everyone may boot"
                                                : ""));

    const bool isBlueGeneQ = torus.dimensions == torusDimensions;
    if (isBlueGeneQ) {
        torus.ioNodesPerMidplane = std::min(torus.ioNodesPerMidplane, maxIoNodesOfBlueGeneQ);
    } else {
        // Only a BlueGene/P has these images. Its c-nodes have four cores, and those of a BlueGene/L have two.
        torus.coresPerComputeNode = hasImage("CnloadImage", torus) || hasImage("IoloadImage", torus) ? 4 : 2;
        torus.defaultConnections = torus.fromUserOrder(torus.defaultConnections);
        if (std::exchange(torus.allowsSubBlocks, false))
            diagnostics.warning(file, "AllowSubBlockAllocations is ignored, as only a BlueGene/Q has sub-blocks");
    }
    auto midplanes = config.nodes.list();
    for (auto& midplane : midplanes) {
        midplane.sockets = torus.computeNodesPerMidplane;
        midplane.coresPerSocket = torus.coresPerComputeNode;
        midplane.threadsPerCore = 1;
        midplane.cpus = midplane.sockets * midplane.coresPerSocket;
    }
    config.nodes = NodeTable(std::move(midplanes), torus.dimensions);
    torus.blocks = readBlockLines(file, lines, config, diagnostics);
}

} // namespace toroid
