// SPDX-License-Identifier: GPL-3.0-only
#include "hardware/torus/block_searches.h"

#include <absl/hash/hash.h>

namespace toroid {
namespace {

constexpr std::size_t searchesKept = 8192;

} // namespace

BlockSearches::BlockSearches(const TorusShape& machine, const PerDimension<bool>& gapsAllowed)
    : m_lines(machine)
    , m_gapsAllowed(gapsAllowed)
{
}

const std::optional<Footprint>& BlockSearches::answer(const Question& question)
{
    const auto& [shapes, free, cables, required] = question;
    m_known.resize(searchesKept);
    auto& known = m_known[absl::HashOf(shapes, free, cables) % searchesKept];
    if (!known)
        known = std::make_unique<Search>();
    if (known->shapes != shapes || known->freeMidplanes != free || known->busyCables != cables
        || known->requiredMidplanes != required)
        *known = {shapes, free, cables, required, search(question)};
    return known->found;
}

std::optional<Footprint> BlockSearches::search(const Question& question) const
{
    BlockFinder finder(m_lines, question.freeMidplanes, question.busyCables);
    for (const auto& shape : *question.shapes) {
        if (const auto block = finder.find(shape, question.requiredMidplanes, m_gapsAllowed))
            return block->footprint(m_lines.shape());
    }
    return std::nullopt;
}

} // namespace toroid
