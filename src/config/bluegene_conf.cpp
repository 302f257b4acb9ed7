// SPDX-License-Identifier: GPL-3.0-only
#include "config/bluegene_conf.h"

#include <algorithm>

namespace toroid {
namespace {

constexpr int mostIoNodes = 16;
constexpr int largestMidplane = 1024;

enum class LayoutMode : std::uint8_t { Static, Overlap, Dynamic };

constexpr auto layoutModes = std::to_array<Keyword<LayoutMode>>({
    {LayoutMode::Static, "STATIC"},
    {LayoutMode::Overlap, "OVERLAP"},
    {LayoutMode::Dynamic, "DYNAMIC"},
});

constexpr auto keysWithoutEffect =
    std::to_array<std::string_view>({"AltMloaderImage", "Groups", "AllowSubBlockAllocations", "MaxBlockInError",
                                     "RebootQOSList", "BridgeAPILogFile", "BridgeAPIVerbose"});

Result<PerDimension<bool>> parseDimensions(std::string_view text)
{
    PerDimension<bool> named{};
    for (const auto& item : listItems(uppered(text))) {
        if (item == "ALL")
            named.fill(true);
        else if (const auto dimension = dimensionLetters.find(item); item.size() == 1 && dimension != std::string::npos)
            named[dimension] = true;
        else
            return fail("'{}' is not A, X, Y, Z or ALL", excerpt(item));
    }
    return named;
}

Result<> readSetting(const Setting& setting, TorusConfig& torus)
{
    const auto& value = setting.value;
    if (setting.is("MloaderImage")) {
        torus.mloaderImage = value;
    } else if (setting.is("IONodesPerMP") || setting.is("Numpsets")) {
        torus.ioNodesPerMidplane = std::min(TRY(parseCount(value, 1)), mostIoNodes);
    } else if (setting.is("MidplaneNodeCnt") || setting.is("BasePartitionNodeCnt")) {
        const int count = TRY(parseCount(value, 1));
        if (count > largestMidplane)
            return fail("a midplane has 512 c-nodes, and {} at the very most", largestMidplane);
        torus.computeNodesPerMidplane = count;
    } else if (setting.is("NodeCardNodeCnt") || setting.is("NodeBoardNodeCnt")) {
        torus.computeNodesPerBoard = TRY(parseCount(value, 1));
    } else if (setting.is("DefaultConnType")) {
        torus.defaultConnections = TRY(parseConnections(value));
        std::ranges::replace(torus.defaultConnections, Connection::Unspecified, Connection::Torus);
    } else if (setting.is("DenyPassthrough")) {
        torus.denyPassthrough = TRY(parseDimensions(value));
    } else if (setting.is("LayoutMode")) {
        if (TRY(parseKeyword(layoutModes, value)) != LayoutMode::Dynamic)
            return fail("blocks defined in advance ({}) are not supported; use DYNAMIC", value);
    } else if (setting.is("SubMidplaneSystem")) {
        if (TRY(parseYesNo(value)))
            return fail("such a system can't have LayoutMode=DYNAMIC, the one layout supported");
    } else {
        return fail("bluegene.conf has no such key");
    }
    return {};
}

} // namespace

TorusConfig readBlueGeneConf(const Location& file, const std::vector<ConfigLine>& lines, Diagnostics& diagnostics)
{
    TorusConfig torus;
    for (const auto& line : lines) {
        if (const auto& first = line.settings.front(); first.is("MPs") || first.is("BPs")) {
            diagnostics.warning(line.where, "block definitions are ignored with LayoutMode=DYNAMIC");
            continue;
        }
        for (const auto& setting : line.settings) {
            if (setting.is("AltMloaderImage") && torus.mloaderImage.empty())
                torus.mloaderImage = setting.value;
            if (std::ranges::any_of(keysWithoutEffect, [&](auto key) { return setting.is(key); }))
                diagnostics.notModelled(line.where, setting.key);
            else if (const auto read = within(setting.key, readSetting(setting, torus)); !read)
                diagnostics.error(line.where, read.error().message);
        }
    }

    const auto mentions = [&](std::string_view key) {
        return std::ranges::any_of(lines, [&](const ConfigLine& line) {
            return std::ranges::any_of(line.settings, [&](const Setting& setting) { return setting.is(key); });
        });
    };
    if (torus.mloaderImage.empty())
        diagnostics.error(file, "MloaderImage is required; any path will do, as it is never opened");
    if (!mentions("IONodesPerMP") && !mentions("Numpsets"))
        diagnostics.error(file, "IONodesPerMP is required; most machines have 4, 8 or 16");
    if (!mentions("LayoutMode"))
        diagnostics.error(file, "LayoutMode defaults to STATIC, which is not supported; add LayoutMode=DYNAMIC");
    return torus;
}

} // namespace toroid
