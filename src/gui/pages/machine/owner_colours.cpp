// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/machine/owner_colours.h"

#include "base/fraction.h"
#include "gui/kit/job_colours.h"
#include "gui/session/theme.h"

namespace toroid {
namespace {

constexpr std::size_t maxColouredOwners = 10;

} // namespace

void OwnerColours::update(const ClusterState& state, OwnerOf ownerOf)
{
    if (std::exchange(m_ownerOf, ownerOf) != ownerOf)
        m_owners.clear();
    m_legend.clear();
    if (ownerOf == nullptr)
        return;
    // The map gives every node the same area, so an owner's size is its share of nodes.
    std::map<std::string, double> areas;
    for (const JobId id : state.index.running) {
        const auto& resources = state.job(id).allocation.resources;
        auto& area = areas[ownerOf(state.job(id))] += resources.wholeNodes().count();
        for (const auto& share : resources.shares)
            area += fractionOf(share.cpus, state.config->nodes[share.node].cpus);
    }
    areas.erase("");
    std::vector<std::pair<std::string, double>> largest(areas.begin(), areas.end());
    std::ranges::stable_sort(largest, std::greater(), [](const auto& entry) { return entry.second; });
    largest.resize(std::min(largest.size(), maxColouredOwners));

    m_owners.resize(maxColouredOwners);
    for (auto& owner : m_owners) {
        if (std::ranges::none_of(largest, [&](const auto& entry) { return entry.first == owner; }))
            owner.reset();
    }
    for (const auto& [name, area] : largest) {
        auto place = std::ranges::find(m_owners, std::optional(name));
        place = place != m_owners.end() ? place : std::ranges::find(m_owners, std::optional<std::string>());
        *place = name;
        m_legend.emplace_back(name, JobColours::nth(place - m_owners.begin()));
    }
    if (areas.size() > largest.size())
        m_legend.emplace_back("", Theme::instance().mutedText());
}

QColor OwnerColours::of(const Job& job) const
{
    const auto entry =
        std::ranges::find(m_legend, m_ownerOf(job), [](const auto& item) -> const std::string& { return item.first; });
    return entry != m_legend.end() ? entry->second : Theme::instance().mutedText();
}

} // namespace toroid
