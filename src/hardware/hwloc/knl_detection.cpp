// SPDX-License-Identifier: GPL-3.0-only
#include "hardware/hwloc/knl_detection.h"

#include "base/keywords.h"

namespace toroid {
namespace {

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
