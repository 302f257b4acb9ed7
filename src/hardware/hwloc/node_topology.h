// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/node.h"

namespace toroid {

constexpr std::int64_t bytesPerMb = std::int64_t{1} << 20U;

struct TopologyCounts {
    int packages = 0;
    /// MCDRAM's too.
    int numaNodes = 0;
    int mcdramNodes = 0;
    int cores = 0;
    int threads = 0;
    int gpus = 0;
    /// Without MCDRAM.
    std::int64_t memoryBytes = 0;
    /// The MCDRAM that is memory, and not cache.
    std::int64_t hbmBytes = 0;
    std::int64_t memorySideCacheBytes = 0;
};

/// A piece of a node. Packages, groups and caches hold what they serve; memory and GPUs lie beside the cores near them.
struct TopologyPart {
    enum class Kind : std::uint8_t { Machine, Package, Group, NumaNode, MemorySideCache, Cache, Core, Gpu };

    Kind kind = Kind::Machine;
    /// Among the parts of its kind, from 0. A NUMA node has the operating system's number.
    int number = 0;
    /// The host, a package's or GPU's model, or hwloc's word for a group. As the file has it, and often empty.
    std::string name;
    /// Of memory or a cache; 0 if unknown.
    std::int64_t bytes = 0;
    int cacheLevel = 0;
    int threads = 0;
    bool isMcdram = false;
    /// A GPU's PCI address, if known.
    std::string address;
    std::vector<TopologyPart> parts;

    /// This part and all that is in it, outermost first.
    [[nodiscard]] std::vector<const TopologyPart*> all(Kind wanted) const;
    [[nodiscard]] TopologyCounts counts() const;
};

struct KnlMode {
    enum class Source : std::uint8_t { Unknown, Attribute, Shape, Configuration };

    /// Slurm's word; empty if unknown.
    std::string word;
    Source source = Source::Unknown;
};

/// How a Knights Landing processor was booted.
struct KnlModes {
    /// cache, flat, equal or split.
    KnlMode mcdram;
    /// a2a, hemi, quad, snc2 or snc4. The first three have one shape, so only an attribute tells them apart.
    KnlMode numa;
    /// Memory and cache together; 0 if unknown.
    std::int64_t mcdramMb = 0;
};

struct NodeTopology {
    TopologyPart machine;
    std::optional<KnlModes> knl;

    [[nodiscard]] TopologyCounts counts() const { return machine.counts(); }
};

/// 4 for snc4, 2 for snc2, and otherwise 1.
int clustersIn(std::string_view numaMode);

/// The MCDRAM mode that divides it so, to the nearest quarter. Empty if there is none of either.
std::string_view mcdramModeOf(std::int64_t hbm, std::int64_t cache);

/// The likely inside of a node that has only its line in slurm.conf. With a `numaMode` it is a Knights Landing, whose
/// MCDRAM mode follows from the two sizes.
NodeTopology topologyOf(const NodeConfig& node, std::string_view numaMode, std::int64_t hbmMb,
                        std::int64_t mcdramCacheMb);

} // namespace toroid
