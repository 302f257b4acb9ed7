// SPDX-License-Identifier: GPL-3.0-only
#include "hardware/hwloc/node_topology.h"

#include "base/keywords.h"
#include "slurmtext/units.h"

#include <algorithm>

namespace toroid {
namespace {

using Kind = TopologyPart::Kind;

constexpr int coresPerTile = 2;
constexpr std::int64_t knlL1Bytes = 32'768;
/// Each GPU becomes a part, so an absurd GRES count is capped.
constexpr int maxGpuParts = 1024;

void collect(const TopologyPart& part, Kind wanted, std::vector<const TopologyPart*>& found)
{
    if (part.kind == wanted)
        found.push_back(&part);
    for (const auto& inner : part.parts)
        collect(inner, wanted, found);
}

void addToCounts(const TopologyPart& part, TopologyCounts& counts)
{
    counts.packages += part.kind == Kind::Package ? 1 : 0;
    counts.cores += part.kind == Kind::Core ? 1 : 0;
    counts.gpus += part.kind == Kind::Gpu ? 1 : 0;
    counts.threads += part.threads;
    if (part.kind == Kind::NumaNode) {
        ++counts.numaNodes;
        counts.mcdramNodes += part.isMcdram ? 1 : 0;
        (part.isMcdram ? counts.hbmBytes : counts.memoryBytes) += part.bytes;
    } else if (part.kind == Kind::MemorySideCache) {
        counts.memorySideCacheBytes += part.bytes;
    }
    for (const auto& inner : part.parts)
        addToCounts(inner, counts);
}

/// Divides `total` evenly, and gives the remainder to the first shares.
std::int64_t shareOf(std::int64_t total, int shares, int index)
{
    return total / shares + (index < total % shares ? 1 : 0);
}

TopologyPart coreOf(const NodeConfig& node, int number)
{
    return {.kind = Kind::Core, .number = number, .threads = node.threadsPerCore};
}

TopologyPart memoryOf(int number, std::int64_t megabytes, bool isMcdram = false)
{
    return {.kind = Kind::NumaNode, .number = number, .bytes = megabytes * bytesPerMb, .isMcdram = isMcdram};
}

void addSockets(const NodeConfig& node, TopologyPart& machine)
{
    // CPUs= alone makes each CPU a socket, which says nothing about where the memory is.
    const bool socketsHaveMemory = node.coresPerSocket > 1;
    if (!socketsHaveMemory)
        machine.parts.push_back(memoryOf(0, node.memoryMb));
    for (int socket = 0; socket < node.sockets; ++socket) {
        TopologyPart package{.kind = Kind::Package, .number = socket};
        if (socketsHaveMemory)
            package.parts.push_back(memoryOf(socket, shareOf(node.memoryMb, node.sockets, socket)));
        for (int core = 0; core < node.coresPerSocket; ++core)
            package.parts.push_back(coreOf(node, socket * node.coresPerSocket + core));
        machine.parts.push_back(std::move(package));
    }
}

TopologyPart tileOf(const NodeConfig& node, int number)
{
    TopologyPart tile{.kind = Kind::Cache, .number = number, .bytes = bytesPerMb, .cacheLevel = 2};
    const int end = std::min((number + 1) * coresPerTile, node.sockets * node.coresPerSocket);
    for (int core = number * coresPerTile; core < end; ++core)
        tile.parts.push_back(
            {.kind = Kind::Cache, .number = core, .bytes = knlL1Bytes, .cacheLevel = 1, .parts = {coreOf(node, core)}});
    return tile;
}

TopologyPart knlPackageOf(const NodeConfig& node, int clusters, std::int64_t hbmMb, std::int64_t cacheMb)
{
    TopologyPart package{.kind = Kind::Package};
    const auto tiles = dividedRoundingUp(node.sockets * node.coresPerSocket, coresPerTile);
    int nextTile = 0;
    for (int cluster = 0; cluster < clusters; ++cluster) {
        if (clusters > 1)
            package.parts.push_back({.kind = Kind::Group, .number = cluster, .name = "Cluster"});
        auto& parts = clusters > 1 ? package.parts.back().parts : package.parts;
        parts.push_back(memoryOf(cluster, shareOf(node.memoryMb, clusters, cluster)));
        if (hbmMb > 0)
            parts.push_back(memoryOf(clusters + cluster, shareOf(hbmMb, clusters, cluster), true));
        if (cacheMb > 0)
            parts.push_back({.kind = Kind::MemorySideCache,
                             .number = cluster,
                             .bytes = shareOf(cacheMb, clusters, cluster) * bytesPerMb});
        for (auto left = shareOf(tiles, clusters, cluster); left > 0; --left)
            parts.push_back(tileOf(node, nextTile++));
    }
    return package;
}

void addGpus(const Counts& gres, TopologyPart& machine)
{
    constexpr std::string_view typed = "gpu:";
    int number = 0;
    for (const auto& [name, amount] : gres.items) {
        if (name != "gpu" && !name.starts_with(typed))
            continue;
        const auto type = name.substr(std::min(name.size(), typed.size()));
        for (auto left = amount; left > 0 && number < maxGpuParts; --left)
            machine.parts.push_back({.kind = Kind::Gpu, .number = number++, .name = type});
    }
}

KnlMode configured(std::string_view word)
{
    return {std::string(word), word.empty() ? KnlMode::Source::Unknown : KnlMode::Source::Configuration};
}

/// Every Knights Landing that was sold has this much MCDRAM.
constexpr std::int64_t usualMcdramBytes = 16'384 * bytesPerMb;

constexpr auto memoryModes = std::to_array<Keyword<std::string_view>>({
    {"cache", "Cache"},
    {"flat", "Flat"},
    {"equal", "Hybrid50"},
    {"split", "Hybrid25"},
});

constexpr auto clusterModes = std::to_array<Keyword<std::string_view>>({
    {"a2a", "All2All"},
    {"hemi", "Hemisphere"},
    {"quad", "Quadrant"},
    {"snc2", "SNC2"},
    {"snc4", "SNC4"},
});

KnlMode modeFrom(const Result<std::string_view>& attribute, std::string_view inferred)
{
    if (attribute)
        return {std::string(*attribute), KnlMode::Source::Attribute};
    return {std::string(inferred), inferred.empty() ? KnlMode::Source::Unknown : KnlMode::Source::Shape};
}

/// Without the mode attributes, hwloc often can't see the cache either. The cache is then taken to be the MCDRAM that
/// doesn't appear as memory.
std::int64_t cacheBytesOf(const TopologyCounts& shape)
{
    return shape.memorySideCacheBytes > 0 ? shape.memorySideCacheBytes
                                          : std::max<std::int64_t>(usualMcdramBytes - shape.hbmBytes, 0);
}

std::int64_t mcdramBytesOf(const TopologyCounts& shape, std::string_view mode)
{
    if (mode == "cache")
        return cacheBytesOf(shape);
    return mode == "equal" ? shape.hbmBytes * 2 : mode == "split" ? shape.hbmBytes / 3 * 4 : shape.hbmBytes;
}

} // namespace

std::vector<const TopologyPart*> TopologyPart::all(Kind wanted) const
{
    std::vector<const TopologyPart*> found;
    collect(*this, wanted, found);
    return found;
}

TopologyCounts TopologyPart::counts() const
{
    TopologyCounts result;
    addToCounts(*this, result);
    return result;
}

int clustersIn(std::string_view numaMode)
{
    return numaMode == "snc4" ? 4 : numaMode == "snc2" ? 2 : 1;
}

std::string_view mcdramModeOf(std::int64_t hbm, std::int64_t cache)
{
    if (hbm <= 0)
        return cache > 0 ? "cache" : "";
    const double share = static_cast<double>(cache) / static_cast<double>(hbm + cache);
    return share < 0.125 ? "flat" : share < 0.375 ? "split" : "equal";
}

NodeTopology topologyOf(const NodeConfig& node, std::string_view numaMode, std::int64_t hbmMb,
                        std::int64_t mcdramCacheMb)
{
    NodeTopology topology{.machine = {.name = node.name}};
    if (numaMode.empty()) {
        addSockets(node, topology.machine);
    } else {
        topology.machine.parts.push_back(knlPackageOf(node, clustersIn(numaMode), hbmMb, mcdramCacheMb));
        topology.knl = {configured(mcdramModeOf(hbmMb, mcdramCacheMb)), configured(numaMode), hbmMb + mcdramCacheMb};
    }
    addGpus(node.gres, topology.machine);
    return topology;
}

KnlModes detectKnlModes(const TopologyCounts& shape, std::string_view memoryMode, std::string_view clusterMode)
{
    // When hwloc reads only CPUID, it invents one NUMA node without a size, whatever the modes are.
    const bool showsMemory = shape.memoryBytes + shape.hbmBytes > 0;
    const int clusters = shape.mcdramNodes > 0 ? shape.mcdramNodes : shape.numaNodes;
    const std::string_view numa = clusters == 4 ? "snc4" : clusters == 2 ? "snc2" : "";

    KnlModes modes{
        .mcdram = modeFrom(parseKeyword(memoryModes, trimmed(memoryMode)),
                           showsMemory ? mcdramModeOf(shape.hbmBytes, cacheBytesOf(shape)) : ""),
        .numa = modeFrom(parseKeyword(clusterModes, trimmed(clusterMode)), showsMemory ? numa : ""),
    };
    modes.mcdramMb = mcdramBytesOf(shape, modes.mcdram.word) / bytesPerMb;
    return modes;
}

} // namespace toroid
