// SPDX-License-Identifier: GPL-3.0-only
#include "gui/torus/torus_colouring.h"

#include "gui/kit/block_condition.h"
#include "gui/session/theme.h"
#include "gui/session/wording.h"

#include <algorithm>
#include <bit>
#include <map>
#include <set>
#include <utility>

namespace toroid {
namespace {

constexpr qsizetype blockNumberDigits = 3;
constexpr qsizetype shortLabelLength = 4;

/// Returns the number at the end of a block's name. Blocks are numbered in order of creation.
std::size_t blockNumberOf(const Block& block)
{
    return toQString(block.name).right(blockNumberDigits).toUInt();
}

ColouredArea colouredAreaOf(const Job& job, const QColor& colour, const ClusterConfig& config)
{
    const auto label = toQString(job.label());
    return {job.allocation.resources.places(),
            colour,
            label,
            label,
            job.id,
            TorusColouring::tr("Job %1").arg(label),
            Wording::size(job.size().computeNodes, config)};
}

ColouredArea colouredAreaOf(const Block& block, const QColor& colour, const QString& detail)
{
    const auto name = toQString(block.name);
    return {block.footprint.places(), colour, name.right(blockNumberDigits), name, {}, name, detail, block.name};
}

ColouredArea colouredAreaOf(const Reservation& reservation, const QColor& colour)
{
    const auto name = toQString(reservation.name);
    return {.places = reservation.places(),
            .colour = colour,
            .label = name.left(shortLabelLength),
            .longLabel = name,
            .detail = TorusColouring::tr("Reserved"),
            .reservation = reservation.name};
}

/// Where fixed blocks overlap, the booted one is shown, or the smaller one if neither is booted.
bool isBlockShown(const Block& block, const ClusterState& state)
{
    const auto& torus = state.config->blueGene();
    return block.isActive() || std::ranges::none_of(state.blocks, [&](const Block& other) {
               return &other != &block && other.footprint.overlaps(block.footprint)
                      && (other.isActive() || torus.sizeOf(other.footprint) < torus.sizeOf(block.footprint));
           });
}

/// Divides each ordinary node that several jobs share into pretend c-nodes, in proportion to the jobs' CPUs, so that it
/// is drawn as a shared midplane is.
void subdivideSharedNodes(std::vector<ColouredArea>& areas, const ClusterState& state)
{
    struct Part {
        ColouredArea* area = nullptr;
        int cpus = 0;
    };
    std::map<int, std::vector<Part>> partsByNode;
    for (auto& area : areas) {
        if (!area.job)
            continue;
        for (const auto& share : state.job(*area.job).allocation.resources.shares)
            partsByNode[share.node].push_back({&area, std::max(1, share.cpus + share.oversubscribedCpus)});
    }
    for (auto& [node, parts] : partsByNode) {
        if (parts.size() < 2)
            continue;
        std::ranges::stable_sort(parts, std::greater(), &Part::cpus);
        std::int64_t usedCpus = 0;
        for (const auto& part : parts)
            usedCpus += part.cpus;
        const auto totalCpus = std::max<std::int64_t>(usedCpus, state.config->nodes[node].cpus);
        // Finer steps than one for each CPU would only add slivers.
        const auto steps =
            static_cast<int>(std::bit_ceil<std::uint64_t>(std::min<std::int64_t>(totalCpus, midplaneSize)));
        const auto computeNodeAfter = [&](std::int64_t cpus) {
            return static_cast<int>(cpus * steps / totalCpus) * (midplaneSize / steps);
        };
        std::int64_t cpusBefore = 0;
        for (const auto& [area, cpus] : parts) {
            const int first = computeNodeAfter(cpusBefore);
            cpusBefore += cpus;
            area->places.computeNodes |=
                toMachineNumbers(node, computeNodeRange(first, std::max(1, computeNodeAfter(cpusBefore) - first)));
        }
    }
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
        auto area = colouredAreaOf(job, jobColours.of(id), *state.config);
        if (colouring == Colouring::ByUser) {
            area.colour = JobColours::nth(std::distance(users.begin(), users.find(job.request->user)));
            area.legendText = toQString(job.request->user);
            area.label = area.legendText.left(shortLabelLength);
            area.detail = std::exchange(area.longLabel, area.legendText);
        } else if (colouring == Colouring::ByState) {
            area.colour = Theme::instance().colourOf(job.shownState());
            area.legendText = Wording::state(job.shownState());
        }
        areas.push_back(std::move(area));
    }
    if (!state.config->torus)
        subdivideSharedNodes(areas, state);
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
            auto& area = areas.emplace_back(colouredAreaOf(reservation, JobColours::nth(areas.size())));
            area.legendText = reservation.isActive(state.now)
                                  ? area.longLabel
                                  : tr("%1, from %2").arg(area.longLabel, Wording::moment(reservation.span.from));
        }
    } else {
        for (const auto& block : state.blocks) {
            if (!isBlockShown(block, state))
                continue;
            const auto jobs = state.jobsIn(block);
            areas.push_back(colouredAreaOf(block, JobColours::nth(blockNumberOf(block)),
                                           jobs.size() == 1 ? tr("Job %1").arg(toQString(jobs.front()->label()))
                                                            : BlockCondition::name(block, state)));
        }
    }
    std::ranges::stable_sort(areas, std::greater(),
                             [&](const ColouredArea& area) { return area.places.size(*state.config); });
    return areas;
}

std::vector<ColouredArea> TorusColouring::areasBeneath(const ClusterState& state, Colouring colouring)
{
    std::vector<ColouredArea> areas;
    if (colouring == Colouring::ByBlock || colouring == Colouring::ByReservation)
        return areas;
    const auto& theme = Theme::instance();
    const auto busy = state.index.busy.places();
    for (const auto& block : state.blocks) {
        const auto places = block.footprint.places();
        if (!block.footprint.isSmall() || (places - busy).nodes.empty() || !isBlockShown(block, state))
            continue;
        auto& area = areas.emplace_back(colouredAreaOf(block, theme.colourOf(NodeState::Idle),
                                                       Wording::size(places.size(*state.config), *state.config)));
        // Beside job numbers, the block's number would be read as one more job.
        area.label.clear();
        area.longLabel = places.intersects(busy) ? QString() : Wording::state(NodeState::Idle);
    }
    for (const auto& reservation : state.reservations) {
        const auto colour =
            theme.colourOf(reservation.flags.maintenance ? NodeState::Maintenance : NodeState::Reserved);
        if (reservation.isActive(state.now))
            areas.push_back(colouredAreaOf(reservation, Theme::blend(theme.canvas(), colour, 0.35F)));
    }
    return areas;
}

std::vector<ColouredArea> TorusColouring::areasOnTop(const ClusterState& state, Colouring colouring)
{
    std::vector<ColouredArea> areas;
    if (colouring != Colouring::ByBlock)
        return areas;
    for (const JobId id : state.index.running) {
        const auto& job = state.job(id);
        const auto* block = state.findBlock(job.allocation.block);
        if (block == nullptr || job.size().computeNodes >= state.config->blueGene().sizeOf(block->footprint))
            continue;
        const auto colour = JobColours::nth(blockNumberOf(*block)).darker(165);
        // Beside block numbers, the job's number alone would be read as one more block.
        areas.emplace_back(colouredAreaOf(job, colour, *state.config)).label.clear();
    }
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
