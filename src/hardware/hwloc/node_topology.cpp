// SPDX-License-Identifier: GPL-3.0-only
#include "hardware/hwloc/node_topology.h"

#include "base/keywords.h"
#include "slurmtext/units.h"

#include <algorithm>

namespace toroid {
namespace {

using Kind = TopologyPart::Kind;

/// A tile is a pair of a KNL's cores with the L2 cache that they share.
constexpr int coresPerTile = 2;
constexpr std::int64_t knlL1Bytes = 32'768;
/// Each GPU becomes a part, so an absurd GRES count is capped.
constexpr int maxGpuParts = 1024;

void collectParts(const TopologyPart& part, Kind wantedKind, std::vector<const TopologyPart*>& found)
{
    if (part.kind == wantedKind)
        found.push_back(&part);
    for (const auto& child : part.parts)
        collectParts(child, wantedKind, found);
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
    for (const auto& child : part.parts)
        addToCounts(child, counts);
}

/// Divides `total` evenly into `partCount` parts, and returns the one at `index`. The first parts get the remainder.
std::int64_t evenPart(std::int64_t total, int partCount, int index)
{
    return total / partCount + (index < total % partCount ? 1 : 0);
}

TopologyPart makeCorePart(const NodeConfig& node, int number)
{
    return {.kind = Kind::Core, .number = number, .threads = node.threadsPerCore};
}

TopologyPart makeMemoryPart(int number, std::int64_t megabytes, bool isMcdram = false)
{
    return {.kind = Kind::NumaNode, .number = number, .bytes = megabytes * bytesPerMb, .isMcdram = isMcdram};
}

void addSockets(const NodeConfig& node, TopologyPart& machine)
{
    // CPUs= alone makes each CPU a socket, which says nothing about where the memory is.
    const bool socketsHaveMemory = node.coresPerSocket > 1;
    if (!socketsHaveMemory)
        machine.parts.push_back(makeMemoryPart(0, node.memoryMb));
    for (int socket = 0; socket < node.sockets; ++socket) {
        TopologyPart package{.kind = Kind::Package, .number = socket};
        if (socketsHaveMemory)
            package.parts.push_back(makeMemoryPart(socket, evenPart(node.memoryMb, node.sockets, socket)));
        for (int core = 0; core < node.coresPerSocket; ++core)
            package.parts.push_back(makeCorePart(node, socket * node.coresPerSocket + core));
        machine.parts.push_back(std::move(package));
    }
}

TopologyPart makeTilePart(const NodeConfig& node, int number)
{
    TopologyPart tile{.kind = Kind::Cache, .number = number, .bytes = bytesPerMb, .cacheLevel = 2};
    const int end = std::min((number + 1) * coresPerTile, node.sockets * node.coresPerSocket);
    for (int core = number * coresPerTile; core < end; ++core)
        tile.parts.push_back({.kind = Kind::Cache,
                              .number = core,
                              .bytes = knlL1Bytes,
                              .cacheLevel = 1,
                              .parts = {makeCorePart(node, core)}});
    return tile;
}

TopologyPart makeKnlPackage(const NodeConfig& node, int clusters, std::int64_t hbmMb, std::int64_t cacheMb)
{
    TopologyPart package{.kind = Kind::Package};
    const auto tiles = dividedRoundingUp(node.sockets * node.coresPerSocket, coresPerTile);
    int nextTile = 0;
    for (int cluster = 0; cluster < clusters; ++cluster) {
        if (clusters > 1)
            package.parts.push_back({.kind = Kind::Group, .number = cluster, .name = "Cluster"});
        auto& parts = clusters > 1 ? package.parts.back().parts : package.parts;
        parts.push_back(makeMemoryPart(cluster, evenPart(node.memoryMb, clusters, cluster)));
        if (hbmMb > 0)
            parts.push_back(makeMemoryPart(clusters + cluster, evenPart(hbmMb, clusters, cluster), /*isMcdram=*/true));
        if (cacheMb > 0)
            parts.push_back({.kind = Kind::MemorySideCache,
                             .number = cluster,
                             .bytes = evenPart(cacheMb, clusters, cluster) * bytesPerMb});
        for (auto remainingCount = evenPart(tiles, clusters, cluster); remainingCount > 0; --remainingCount)
            parts.push_back(makeTilePart(node, nextTile++));
    }
    return package;
}

void addGpus(const Counts& gres, TopologyPart& machine)
{
    constexpr std::string_view typedGpuPrefix = "gpu:";
    int number = 0;
    for (const auto& [name, amount] : gres.items) {
        if (name != "gpu" && !name.starts_with(typedGpuPrefix))
            continue;
        const auto type = name.substr(std::min(name.size(), typedGpuPrefix.size()));
        for (auto remainingCount = amount; remainingCount > 0 && number < maxGpuParts; --remainingCount)
            machine.parts.push_back({.kind = Kind::Gpu, .number = number++, .name = type});
    }
}

KnlMode configuredKnlMode(std::string_view word)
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

KnlMode attributeOrInferredMode(const Result<std::string_view>& attribute, std::string_view inferred)
{
    if (attribute)
        return {std::string(*attribute), KnlMode::Source::Attribute};
    return {std::string(inferred), inferred.empty() ? KnlMode::Source::Unknown : KnlMode::Source::Shape};
}

/// Where hwloc has no MemoryMode attribute, it often can't see the MCDRAM cache either. The cache is then taken to be
/// the MCDRAM that doesn't appear as memory.
std::int64_t cacheBytesOf(const TopologyCounts& counts)
{
    return counts.memorySideCacheBytes > 0 ? counts.memorySideCacheBytes
                                           : std::max<std::int64_t>(usualMcdramBytes - counts.hbmBytes, 0);
}

std::int64_t mcdramBytesOf(const TopologyCounts& counts, std::string_view mode)
{
    if (mode == "cache")
        return cacheBytesOf(counts);
    // Half of the MCDRAM is memory in equal mode, and three quarters in split.
    return mode == "equal" ? counts.hbmBytes * 2 : mode == "split" ? counts.hbmBytes / 3 * 4 : counts.hbmBytes;
}

} // namespace

std::vector<const TopologyPart*> TopologyPart::all(Kind wantedKind) const
{
    std::vector<const TopologyPart*> found;
    collectParts(*this, wantedKind, found);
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
    const double cacheFraction = static_cast<double>(cache) / static_cast<double>(hbm + cache);
    // The cache is 0% of the MCDRAM in flat mode, 25% in split and 50% in equal. The limits lie halfway between.
    return cacheFraction < 0.125 ? "flat" : cacheFraction < 0.375 ? "split" : "equal";
}

NodeTopology topologyOf(const NodeConfig& node, std::string_view numaMode, std::int64_t hbmMb,
                        std::int64_t mcdramCacheMb)
{
    NodeTopology topology{.machine = {.name = node.name}};
    if (numaMode.empty()) {
        addSockets(node, topology.machine);
    } else {
        topology.machine.parts.push_back(makeKnlPackage(node, clustersIn(numaMode), hbmMb, mcdramCacheMb));
        topology.knl = {configuredKnlMode(mcdramModeOf(hbmMb, mcdramCacheMb)), configuredKnlMode(numaMode),
                        hbmMb + mcdramCacheMb};
    }
    addGpus(node.gres, topology.machine);
    return topology;
}

KnlModes detectKnlModes(const TopologyCounts& counts, std::string_view memoryMode, std::string_view clusterMode)
{
    // When hwloc reads only CPUID, it invents one NUMA node without a size, whatever the modes are.
    const bool showsMemory = counts.memoryBytes + counts.hbmBytes > 0;
    const int clusters = counts.mcdramNodes > 0 ? counts.mcdramNodes : counts.numaNodes;
    const std::string_view numa = clusters == 4 ? "snc4" : clusters == 2 ? "snc2" : "";

    KnlModes modes{
        .mcdram = attributeOrInferredMode(parseKeyword(memoryModes, trimmed(memoryMode)),
                                          showsMemory ? mcdramModeOf(counts.hbmBytes, cacheBytesOf(counts)) : ""),
        .numa = attributeOrInferredMode(parseKeyword(clusterModes, trimmed(clusterMode)), showsMemory ? numa : ""),
    };
    modes.mcdramMb = mcdramBytesOf(counts, modes.mcdram.word) / bytesPerMb;
    return modes;
}

} // namespace toroid
