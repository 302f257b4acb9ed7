// SPDX-License-Identifier: GPL-3.0-only
#include "gui/torus/torus_colouring.h"

#include "gui/session/theme.h"
#include "gui/session/wording.h"

#include <algorithm>
#include <set>

namespace toroid {
namespace {

/// The number at the end of a block's name, which is the order in which blocks were made.
std::size_t serialOf(const Block& block)
{
    return toQString(block.name).right(3).toUInt();
}

std::vector<Patch> jobPatches(const ClusterState& state, Colouring colouring, const JobColours& jobColours)
{
    std::set<std::string> users;
    for (const auto* job : state.jobs.all())
        users.insert(job->request->user);
    std::vector<Patch> patches;
    if (!state.unlisted.nodes.empty())
        patches.push_back(
            {{state.unlisted.nodes}, Theme::instance().mutedText(), {}, TorusColouring::tr("Unlisted jobs")});
    for (const JobId id : runningBySize(state)) {
        const auto& job = state.job(id);
        Patch patch{job.allocation.resources.places(), jobColours.of(id), toQString(job.label()),
                    toQString(job.label()), id};
        if (colouring == Colouring::ByUser) {
            patch.colour = JobColours::nth(std::distance(users.begin(), users.find(job.request->user)));
            patch.meaning = toQString(job.request->user);
            patch.label = patch.meaning.left(4);
        } else if (colouring == Colouring::ByState) {
            patch.colour = Theme::instance().colourOf(job.shownState());
            patch.meaning = Wording::state(job.shownState());
        }
        patches.push_back(std::move(patch));
    }
    return patches;
}

} // namespace

std::vector<Patch> TorusColouring::patches(const ClusterState& state, Colouring colouring, const JobColours& jobColours)
{
    if (colouring != Colouring::ByBlock && colouring != Colouring::ByReservation)
        return jobPatches(state, colouring, jobColours);

    std::vector<Patch> patches;
    if (colouring == Colouring::ByReservation) {
        for (const auto& reservation : state.reservations) {
            const auto name = toQString(reservation.name);
            const auto meaning = reservation.isActive(state.now)
                                     ? name
                                     : tr("%1, from %2").arg(name, Wording::moment(reservation.span.from));
            patches.push_back({reservation.places(), JobColours::nth(patches.size()), name.left(4), meaning});
        }
    } else {
        for (const auto& block : state.blocks) {
            // Of fixed blocks that overlap, the booted ones are shown, and else the smaller.
            const auto hides = [&](const Block& other) {
                const auto& torus = state.config->blueGene();
                return &other != &block && other.footprint.overlaps(block.footprint)
                       && (other.isActive() || torus.sizeOf(other.footprint) < torus.sizeOf(block.footprint));
            };
            const auto name = toQString(block.name);
            if (block.isActive() || std::ranges::none_of(state.blocks, hides))
                patches.push_back({block.footprint.places(), JobColours::nth(serialOf(block)), name.right(3), name});
        }
    }
    std::ranges::stable_sort(patches, std::greater(),
                             [&](const Patch& patch) { return patch.places.size(*state.config); });
    return patches;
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
