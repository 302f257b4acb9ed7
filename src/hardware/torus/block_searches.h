// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/block.h"
#include "hardware/torus/block_finder.h"

#include <memory>

namespace toroid {

/// Runs the BlockFinder and caches its results. Most searches repeat from one scheduling pass to the next.
class BlockSearches {
public:
    struct Query {
        /// The shapes to try, best first. The cache compares lists by address, so the list must outlive the cache.
        const std::vector<BlockShape>* shapes = nullptr;
        const Bitset& freeMidplanes;
        const Bitset& busyCables;
        const Bitset& requiredMidplanes;
    };

    BlockSearches(const TorusShape& machine, const PerDimension<bool>& passthroughAllowed, bool usesCache);

    /// The result is valid until the next call.
    const std::optional<Footprint>& find(const Query& query);

private:
    struct Entry {
        const std::vector<BlockShape>* shapes = nullptr;
        Bitset freeMidplanes;
        Bitset busyCables;
        Bitset requiredMidplanes;
        std::optional<Footprint> found;
    };

    [[nodiscard]] std::optional<Footprint> search(const Query& query) const;

    TorusLines m_lines;
    PerDimension<bool> m_passthroughAllowed;
    bool m_usesCache;
    /// The cache is indexed by the query's hash. A new search replaces the one in its slot.
    std::vector<std::unique_ptr<Entry>> m_cache;
};

} // namespace toroid
