// SPDX-License-Identifier: GPL-3.0-only
// The part of TorusModel that builds names, the note and the tooltip.
#include "gui/session/wording.h"
#include "gui/torus/torus_model.h"
#include "slurmtext/host_list.h"

#include <algorithm>
#include <ranges>

namespace toroid {
namespace {

constexpr std::size_t maxJobsInTooltip = 4;
constexpr std::size_t maxLaterReservationsInNote = 3;

} // namespace

QString TorusModel::nameOf(int cell) const
{
    return m_cells[cell].hasNode ? toQString(m_snapshot->state.config->nodes[m_grid.nodeAt(cell)].name) : QString();
}

QString TorusModel::axisName(int dimension)
{
    return QChar::fromLatin1(dimensionLetters[dimension]);
}

QString TorusModel::positionName(int position) const
{
    return m_grid.nodeTorus ? QString::number(position) : QString(QChar::fromLatin1(base36Digit(position)));
}

QString TorusModel::planeName(int dimension, int position) const
{
    const auto* config = m_snapshot ? m_snapshot->state.config.get() : nullptr;
    const bool hasA = config != nullptr && config->torus && config->blueGene().dimensions == torusDimensions;
    return dimension == dimensionA && !hasA
               ? QString()
               : QStringLiteral("%1 = %2").arg(axisName(dimension), positionName(position));
}

QString TorusModel::coordinatesOf(int cell) const
{
    const auto at = shape().coordinateOf(cell);
    QStringList parts;
    const bool hasA = !planeName(dimensionA, 0).isEmpty();
    for (int dimension = hasA ? dimensionA : dimensionX; dimension < torusDimensions; ++dimension)
        parts.append(axisName(dimension) + u' ' + positionName(at[dimension]));
    return parts.join(QStringLiteral(", "));
}

QString TorusModel::idleLabelOf(int cell) const
{
    if (m_sketch || !m_cells[cell].hasNode || m_cells[cell].fill.isValid() || m_cells[cell].state != NodeState::Idle)
        return {};
    const auto& config = *m_snapshot->state.config;
    const auto idle = Wording::state(NodeState::Idle);
    return m_grid.nodeTorus ? idle : idle + u'\n' + Wording::size(Places{{m_grid.nodeAt(cell)}}.size(config), config);
}

QString TorusModel::sizeText(const Places& places) const
{
    const auto& config = *m_snapshot->state.config;
    const auto extent = shape().extentOf(m_grid.cellsOf(places.nodes));
    const bool hasPartOfMidplane = !m_grid.nodeTorus && !places.computeNodes.empty();
    const bool isBox = volumeOf(extent) == places.nodes.count();
    if (hasPartOfMidplane || !isBox)
        return Wording::size(m_grid.nodeTorus ? places.nodes.count() : places.size(config), config);
    return m_grid.nodeTorus
               ? tr("%1 × %2 × %3 nodes").arg(extent[dimensionX]).arg(extent[dimensionY]).arg(extent[dimensionZ])
               : tr("%1 midplanes").arg(Wording::geometry(extent, config));
}

TorusModel::Note TorusModel::makeBoxNote(const BoxClashes& clashes) const
{
    const auto& state = m_snapshot->state;
    const auto& blockers = clashes.now;
    const auto box = blockers.footprint.places();
    QStringList sentences;
    const auto addJobs = [&](const std::vector<JobId>& ids, const QString& sentence) {
        std::vector<const Job*> jobs;
        jobs.reserve(ids.size());
        for (const JobId id : ids)
            jobs.push_back(&state.job(id));
        if (!jobs.empty())
            sentences.append(sentence.arg(Wording::jobLabels(jobs)));
    };
    if (!blockers.faultyNodes.empty())
        sentences.append(tr("Out of service: %1.").arg(toQString(state.config->nodes.format(blockers.faultyNodes))));
    if (!blockers.faultyCables.empty())
        sentences.append(tr("%n cable(s) can't be used.", nullptr, blockers.faultyCables.count()));
    addJobs(blockers.jobsOnNodes, tr("Jobs in it: %1."));
    addJobs(blockers.jobsOnCables, tr("Jobs on its cables: %1."));
    addJobs(blockers.suspendedJobs, tr("Suspended jobs: %1."));
    if (blockers.hasUnlistedJobs)
        sentences.append(tr("Unlisted jobs run in it."));
    if (!blockers.reservations.empty())
        sentences.append(tr("Reservations: %1.").arg(Wording::list(blockers.reservations)));
    if (sentences.isEmpty())
        sentences.append(tr("Nothing clashes with this box now."));

    QStringList later;
    for (const auto& [name, start] : clashes.laterReservations | std::views::take(maxLaterReservationsInNote))
        later.append(tr("%1 from %2").arg(toQString(name), Wording::moment(start)));
    if (const auto more = std::ssize(clashes.laterReservations) - later.size(); more > 0)
        later.append(tr("and %n more", nullptr, static_cast<int>(more)));
    if (!later.isEmpty())
        sentences.append(tr("Reserved later: %1.").arg(later.join(QStringLiteral(", "))));
    // The size comes first, because a long host list is cut off.
    return {.title = tr("%1: %2").arg(sizeText(box), toQString(formatPlaces(box, *state.config))),
            .text = sentences.join(u' '),
            .offersReservation = m_mayAdminister,
            .offersBlock = m_mayAdminister && !m_grid.nodeTorus};
}

TorusModel::Note TorusModel::makeNote() const
{
    if (m_sketch || m_cells.empty())
        return {};
    if (m_boxClashes)
        return makeBoxNote(*m_boxClashes);
    if (m_drawsBoxes)
        return {tr("Draw a box"), tr("Drag from one corner to the opposite one. To wrap around, hold Shift and drag "
                                     "from a high position to a lower one.")};
    const auto* job = jobToExplain();
    if (job == nullptr || !m_waitingJobReport)
        return {};

    const auto label = toQString(job->label());
    const auto size = Wording::size(job->size().computeNodes, *m_snapshot->state.config);
    if (const auto* place = shownPlace()) {
        const auto count = m_waitingJobReport->places.size();
        return {tr("Job %1 waits for %2: place %3 of %4").arg(label, size).arg(m_shownPlaceIndex + 1).arg(count),
                place->sentence, count > 1 ? tr("Next Place") : QString()};
    }
    const auto reason = m_waitingJobReport->job == job->id ? m_waitingJobReport->sentence : Wording::shortReason(*job);
    if (job == selectedJob())
        return {tr("Job %1 waits for %2").arg(label, size), reason};
    return {tr("First in the queue: job %1, %2").arg(label, size), reason, tr("Show Where")};
}

QString TorusModel::hoverText() const
{
    if (m_hoveredCell < 0 || m_hoveredCell >= cellCount() || !m_cells[m_hoveredCell].hasNode)
        return {};
    const auto& state = m_snapshot->state;
    const auto& cell = m_cells[m_hoveredCell];
    const int node = m_grid.nodeAt(m_hoveredCell);
    auto name = tr("%1  ·  %2").arg(nameOf(m_hoveredCell), coordinatesOf(m_hoveredCell));
    if (m_sketch)
        return name;

    QStringList lines{tr("%1  ·  %2").arg(name, Wording::state(cell.state))};
    if (const auto& reason = state.statusOf(node).reason; !reason.empty())
        lines.append(toQString(reason));
    for (const auto& marker : m_scene.markers) {
        if (marker.fault.places.nodes.contains(node) && !state.index.unavailable.contains(node))
            lines.append(marker.fault.text);
    }
    if (const auto* reservation = state.reservationOn(node))
        lines.append(tr("In reservation %1").arg(toQString(reservation->name)));
    const auto* area = hoveredArea();
    if (area != nullptr && !area->block.empty())
        lines.append(tr("Block %1").arg(toQString(area->block)));
    auto jobs = state.jobsOn(node);
    std::ranges::stable_partition(jobs, [&](const Job* job) { return area != nullptr && area->job == job->id; });
    for (const auto* job : jobs | std::views::take(maxJobsInTooltip))
        lines.append(tr("Job %1  ·  %2  ·  %3  ·  %4")
                         .arg(toQString(job->label()), toQString(job->request->name), toQString(job->request->user),
                              Wording::size(job->size().computeNodes, *state.config)));
    if (jobs.size() > maxJobsInTooltip)
        lines.append(tr("and %n more", nullptr, static_cast<int>(jobs.size() - maxJobsInTooltip)));
    if (cell.relation == Relation::Passthrough)
        lines.append(tr("The selection's cables pass through it"));
    if (!m_grid.nodeTorus && state.config->blueGene().dividesMidplanes())
        lines.append(tr("Double-click to look inside"));
    return lines.join(u'\n');
}

} // namespace toroid
