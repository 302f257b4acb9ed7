// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/node.h"

namespace toroid {

constexpr std::int64_t bytesPerMb = std::int64_t{1} << 20U;

struct TopologyCounts {
    int packages = 0;
    /// Includes the MCDRAM nodes.
    int numaNodes = 0;
    int mcdramNodes = 0;
    int cores = 0;
    int threads = 0;
    int gpus = 0;
    /// Excludes MCDRAM.
    std::int64_t memoryBytes = 0;
    /// The MCDRAM that is used as memory, not as cache.
    std::int64_t hbmBytes = 0;
    std::int64_t memorySideCacheBytes = 0;
};

/// A TopologyPart is one component of a node. Packages, groups and caches contain the cores that they serve. Memory and
/// GPUs are siblings of their nearest cores.
struct TopologyPart {
    enum class Kind : std::uint8_t { Machine, Package, Group, NumaNode, MemorySideCache, Cache, Core, Gpu };

    Kind kind = Kind::Machine;
    /// Parts of each kind are numbered from 0, except that a NUMA node keeps the operating system's number.
    int number = 0;
    /// The name is the host name, a package's or GPU's model, or hwloc's word for a group. It is often empty.
    std::string name;
    /// The size of a memory or cache, or 0 if unknown.
    std::int64_t bytes = 0;
    int cacheLevel = 0;
    int threads = 0;
    bool isMcdram = false;
    /// A GPU's PCI address, if known.
    std::string address;
    std::vector<TopologyPart> parts;

    /// Returns the parts of one kind among this part and its descendants, outermost first.
    [[nodiscard]] std::vector<const TopologyPart*> all(Kind wantedKind) const;
    [[nodiscard]] TopologyCounts counts() const;
};

struct KnlMode {
    /// How the mode was found: in an attribute of hwloc's, from the shape (the NUMA nodes and their sizes), or in the
    /// cluster's configuration.
    enum class Source : std::uint8_t { Unknown, Attribute, Shape, Configuration };

    /// Slurm's name for the mode, or empty if unknown.
    std::string word;
    Source source = Source::Unknown;
};

/// The modes that a Knights Landing processor was booted in.
struct KnlModes {
    /// The MCDRAM mode is cache, flat, equal or split.
    KnlMode mcdram;
    /// The NUMA mode is a2a, hemi, quad, snc2 or snc4. The first three have the same topology, so only hwloc's
    /// ClusterMode attribute tells them apart.
    KnlMode numa;
    /// The size of the MCDRAM, as memory and as cache together. 0 if unknown.
    std::int64_t mcdramMb = 0;
};

struct NodeTopology {
    TopologyPart machine;
    std::optional<KnlModes> knl;

    [[nodiscard]] TopologyCounts counts() const { return machine.counts(); }
};

/// Returns 4 for snc4, 2 for snc2, and otherwise 1.
int clustersIn(std::string_view numaMode);

/// Returns the MCDRAM mode that is nearest to this split between memory (`hbm`) and cache, or empty if both sizes are
/// 0.
std::string_view mcdramModeOf(std::int64_t hbm, std::int64_t cache);

/// Guesses a node's topology from its line in slurm.conf. With a `numaMode` the node is a Knights Landing, whose MCDRAM
/// mode follows from the two sizes.
NodeTopology topologyOf(const NodeConfig& node, std::string_view numaMode, std::int64_t hbmMb,
                        std::int64_t mcdramCacheMb);

/// Returns the modes that hwloc's MemoryMode and ClusterMode attributes name. If an attribute is empty or unknown, the
/// mode is inferred from the NUMA nodes where possible.
KnlModes detectKnlModes(const TopologyCounts& counts, std::string_view memoryMode, std::string_view clusterMode);

} // namespace toroid
