// SPDX-License-Identifier: GPL-3.0-only
#include "hardware/torus/block_searches.h"

#include <absl/hash/hash.h>

namespace toroid {
namespace {

constexpr std::size_t maxCachedSearches = 8192;

} // namespace

BlockSearches::BlockSearches(const TorusShape& machine, const PerDimension<bool>& passthroughAllowed, bool usesCache)
    : m_lines(machine)
    , m_passthroughAllowed(passthroughAllowed)
    , m_usesCache(usesCache)
{
}

const std::optional<Footprint>& BlockSearches::find(const Query& query)
{
    const auto& [shapes, freeMidplanes, busyCables, requiredMidplanes] = query;
    m_cache.resize(maxCachedSearches);
    auto& entry = m_cache[absl::HashOf(shapes, freeMidplanes, busyCables) % maxCachedSearches];
    if (!entry)
        entry = std::make_unique<Entry>();
    if (!m_usesCache || entry->shapes != shapes || entry->freeMidplanes != freeMidplanes
        || entry->busyCables != busyCables || entry->requiredMidplanes != requiredMidplanes)
        *entry = {shapes, freeMidplanes, busyCables, requiredMidplanes, search(query)};
    return entry->found;
}

std::optional<Footprint> BlockSearches::search(const Query& query) const
{
    BlockFinder finder(m_lines, query.freeMidplanes, query.busyCables);
    for (const auto& shape : *query.shapes) {
        if (const auto block = finder.find(shape, query.requiredMidplanes, m_passthroughAllowed))
            return block->footprint(m_lines.shape());
    }
    return std::nullopt;
}

} // namespace toroid
