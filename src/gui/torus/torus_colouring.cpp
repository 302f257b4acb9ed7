// SPDX-License-Identifier: GPL-3.0-only
#include "gui/torus/torus_colouring.h"

#include "gui/session/theme.h"
#include "gui/session/wording.h"

#include <algorithm>
#include <set>

namespace toroid {
namespace {

/// Returns the number at the end of a block's name. Blocks are numbered in order of creation.
std::size_t blockNumberOf(const Block& block)
{
    return toQString(block.name).right(3).toUInt();
}

std::vector<ColouredArea> jobAreas(const ClusterState& state, Colouring colouring, const JobColours& jobColours)
{
    std::set<std::string> users;
    for (const auto* job : state.jobs.all())
        users.insert(job->request->user);
    std::vector<ColouredArea> areas;
    if (!state.unlisted.nodes.empty())
        areas.push_back(
            {{state.unlisted.nodes}, Theme::instance().mutedText(), {}, TorusColouring::tr("Unlisted jobs")});
    for (const JobId id : runningBySize(state)) {
        const auto& job = state.job(id);
        ColouredArea area{job.allocation.resources.places(), jobColours.of(id), toQString(job.label()),
                          toQString(job.label()), id};
        if (colouring == Colouring::ByUser) {
            area.colour = JobColours::nth(std::distance(users.begin(), users.find(job.request->user)));
            area.legendText = toQString(job.request->user);
            area.label = area.legendText.left(4);
        } else if (colouring == Colouring::ByState) {
            area.colour = Theme::instance().colourOf(job.shownState());
            area.legendText = Wording::state(job.shownState());
        }
        areas.push_back(std::move(area));
    }
    return areas;
}

} // namespace

std::vector<ColouredArea> TorusColouring::areas(const ClusterState& state, Colouring colouring,
                                                const JobColours& jobColours)
{
    if (colouring != Colouring::ByBlock && colouring != Colouring::ByReservation)
        return jobAreas(state, colouring, jobColours);

    std::vector<ColouredArea> areas;
    if (colouring == Colouring::ByReservation) {
        for (const auto& reservation : state.reservations) {
            const auto name = toQString(reservation.name);
            const auto legendText = reservation.isActive(state.now)
                                        ? name
                                        : tr("%1, from %2").arg(name, Wording::moment(reservation.span.from));
            areas.push_back({reservation.places(), JobColours::nth(areas.size()), name.left(4), legendText});
        }
    } else {
        for (const auto& block : state.blocks) {
            // Where fixed blocks overlap, show the booted one, or the smaller one if neither is booted.
            const auto hidesBlock = [&](const Block& other) {
                const auto& torus = state.config->blueGene();
                return &other != &block && other.footprint.overlaps(block.footprint)
                       && (other.isActive() || torus.sizeOf(other.footprint) < torus.sizeOf(block.footprint));
            };
            const auto name = toQString(block.name);
            if (block.isActive() || std::ranges::none_of(state.blocks, hidesBlock))
                areas.push_back({block.footprint.places(), JobColours::nth(blockNumberOf(block)), name.right(3), name});
        }
    }
    std::ranges::stable_sort(areas, std::greater(),
                             [&](const ColouredArea& area) { return area.places.size(*state.config); });
    return areas;
}

QString TorusColouring::nameOf(Colouring colouring)
{
    switch (colouring) {
    case Colouring::ByJob: return tr("Job");
    case Colouring::ByState: return tr("State");
    case Colouring::ByBlock: return tr("Block");
    case Colouring::ByUser: return tr("User");
    case Colouring::ByReservation: break;
    }
    return tr("Reservation");
}

} // namespace toroid
