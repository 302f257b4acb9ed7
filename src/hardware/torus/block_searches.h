// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/block.h"
#include "hardware/torus/block_finder.h"

#include <memory>

namespace toroid {

/// Runs the BlockFinder, and remembers what came of it. One pass plans much as the one before did, so most searches
/// have been made before.
class BlockSearches {
public:
    struct Question {
        /// Best first. They are told apart by their address, so they must outlive this.
        const std::vector<BlockShape>* shapes = nullptr;
        const Bitset& freeMidplanes;
        const Bitset& busyCables;
        const Bitset& requiredMidplanes;
    };

    BlockSearches(const TorusShape& machine, const PerDimension<bool>& gapsAllowed);

    /// Valid until the next call.
    const std::optional<Footprint>& answer(const Question& question);

private:
    struct Search {
        const std::vector<BlockShape>* shapes = nullptr;
        Bitset freeMidplanes;
        Bitset busyCables;
        Bitset requiredMidplanes;
        std::optional<Footprint> found;
    };

    [[nodiscard]] std::optional<Footprint> search(const Question& question) const;

    TorusLines m_lines;
    PerDimension<bool> m_gapsAllowed;
    /// By the hash of their question. A new search takes the place of the one that was there.
    std::vector<std::unique_ptr<Search>> m_known;
};

} // namespace toroid
