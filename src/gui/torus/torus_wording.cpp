// SPDX-License-Identifier: GPL-3.0-only
// The part of TorusModel that builds the legend, the note and the tooltip.
#include "gui/session/theme.h"
#include "gui/session/wording.h"
#include "gui/torus/torus_model.h"
#include "slurmtext/host_list.h"

#include <algorithm>
#include <ranges>

namespace toroid {
namespace {

constexpr qsizetype maxAreasInLegend = 8;
constexpr std::size_t maxJobsInTooltip = 4;

QVariant torusLegendEntry(const QString& text, const QColor& colour, const char* glyph, JobId job = 0)
{
    return QVariantMap{{"text", text}, {"colour", colour}, {"glyph", QString::fromLatin1(glyph)}, {"job", job}};
}

} // namespace

QString TorusModel::nameOf(int cell) const
{
    return m_cells[cell].exists ? toQString(m_snapshot->state.config->nodes[m_grid.nodeAt(cell)].name) : QString();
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
    return dimension == 0 && !hasA ? QString()
                                   : QStringLiteral("%1 = %2").arg(axisName(dimension), positionName(position));
}

QString TorusModel::idleLabelOf(int cell) const
{
    if (m_sketch || !m_cells[cell].exists || m_cells[cell].fill.isValid() || m_cells[cell].state != NodeState::Idle)
        return {};
    const auto& config = *m_snapshot->state.config;
    const auto idle = Wording::state(NodeState::Idle);
    return m_grid.nodeTorus ? idle : idle + u'\n' + Wording::size(Places{{m_grid.nodeAt(cell)}}.size(config), config);
}

QString TorusModel::sizeText(const Places& places) const
{
    const auto& config = *m_snapshot->state.config;
    const auto extent = shape().extentOf(m_grid.cellsOf(places.nodes));
    if (!places.computeNodes.empty() || volumeOf(extent) != places.nodes.count())
        return Wording::size(places.size(config), config);
    return m_grid.nodeTorus ? tr("%1 × %2 × %3 nodes").arg(extent[1]).arg(extent[2]).arg(extent[3])
                            : tr("%1 midplanes").arg(Wording::geometry(extent, config));
}

QVariantList TorusModel::makeAreaLegend() const
{
    // Jobs and blocks carry their own labels, so only a few of them need an entry.
    const auto maxEntries = m_colouring == Colouring::ByBlock ? 1
                            : m_colouring == Colouring::ByJob ? 3
                                                              : maxAreasInLegend;
    QVariantList entries;
    QStringList legendTexts;
    for (const auto& area : m_areas) {
        if (area.legendText.isEmpty() || legendTexts.contains(area.legendText))
            continue;
        legendTexts.append(area.legendText);
        const auto job = m_colouring == Colouring::ByJob ? area.job.value_or(0) : 0;
        if (legendTexts.size() <= maxEntries)
            entries.append(torusLegendEntry(job != 0 ? area.longLabel : area.legendText, area.colour, "box", job));
    }
    if (legendTexts.size() > maxEntries)
        entries.append(torusLegendEntry(
            tr("and %n smaller", nullptr, static_cast<int>(legendTexts.size() - maxEntries)), Qt::transparent, ""));
    return entries;
}

QVariantList TorusModel::makeMachineLegend() const
{
    const auto& theme = Theme::instance();
    auto entries = makeAreaLegend();
    const auto isIdle = [](const Cell& cell) {
        return cell.exists && !cell.fill.isValid()
               && (cell.state == NodeState::Idle || cell.state == NodeState::Allocated
                   || cell.state == NodeState::Mixed);
    };
    if (const auto idleCount = std::ranges::count_if(m_cells, isIdle); idleCount > 0) {
        const auto name = m_sketch || m_colouring == Colouring::ByBlock ? tr("In no block")
                          : m_colouring == Colouring::ByReservation     ? tr("Not reserved")
                                                                        : Wording::state(NodeState::Idle);
        entries.append(
            torusLegendEntry(tr("%1 (%2)").arg(name).arg(idleCount), theme.colourOf(NodeState::Idle), "dot"));
    }
    for (const auto state :
         {NodeState::Draining, NodeState::Drained, NodeState::Down, NodeState::Invalid, NodeState::Error,
          NodeState::Fail, NodeState::Failing, NodeState::Reserved, NodeState::Maintenance}) {
        const bool isReserved = state == NodeState::Reserved || state == NodeState::Maintenance;
        const auto count = std::ranges::count(m_cells, state, &Cell::state);
        if (count == 0
            || (isReserved && (m_colouring == Colouring::ByBlock || m_colouring == Colouring::ByReservation)))
            continue;
        entries.append(torusLegendEntry(tr("%1 (%2)").arg(Wording::state(state)).arg(count),
                                        Theme::blend(theme.canvas(), theme.colourOf(state), isReserved ? 0.35F : 1.0F),
                                        isReserved ? "box" : "diamond"));
    }
    if (const int count = m_scene.faultyCables.count(); count > 0)
        entries.append(torusLegendEntry(m_sketch ? tr("%n clashing cable(s)", nullptr, count)
                                                 : tr("%n failed cable(s)", nullptr, count),
                                        theme.danger(), "line"));
    return entries;
}

QVariantList TorusModel::makeHighlightLegend(const TorusHighlight& highlight) const
{
    const auto& theme = Theme::instance();
    QVariantList entries{torusLegendEntry(tr("%1, %2").arg(highlight.title, sizeText(highlight.places)),
                                          highlight.exists ? theme.text() : theme.accent(), "frame")};
    const auto addCount = [&](int count, const QString& text, const QColor& colour, const char* glyph) {
        if (count > 0)
            entries.append(torusLegendEntry(text, colour, glyph));
    };
    const auto freeCables = highlight.cables - highlight.blockedCables - m_scene.faultyCables;
    const auto wrapping = static_cast<int>(
        std::ranges::count_if(freeCables, [&](int cable) { return wrapsAround(shape().cableAt(cable)); }));
    const int direct = freeCables.count() - wrapping;
    const int passthroughs = shape().passthroughs(m_grid.cellsOf(highlight.places.nodes), highlight.cables).count();
    const int blocked = highlight.blockedNodes.count();
    const int clashing = (highlight.blockedCables | (m_sketch ? m_scene.faultyCables : Bitset())).count();
    addCount(direct, m_grid.nodeTorus ? tr("Its links") : tr("%n direct cable(s)", nullptr, direct), theme.text(),
             "line");
    addCount(wrapping,
             m_grid.nodeTorus ? tr("Links that wrap around") : tr("%n wrap-around cable(s)", nullptr, wrapping),
             theme.wrapAround(), "arc");
    addCount(passthroughs, tr("%n passthrough(s)", nullptr, passthroughs), theme.warning(), "frame");
    if (m_sketch)
        addCount(blocked, tr("%n clashing midplane(s)", nullptr, blocked), theme.danger(), "box");
    else
        addCount(blocked, tr("Hatched: %n not free", nullptr, blocked), Qt::transparent, "");
    addCount(clashing, tr("%n clashing cable(s)", nullptr, clashing), theme.danger(), "line");
    return entries;
}

TorusModel::Note TorusModel::makeBoxNote() const
{
    const auto& state = m_snapshot->state;
    const Places box{selectedNodes()};
    const auto clashes = clashesOfBox(box.nodes, state);
    QStringList sentences;
    const auto addJobs = [&](const std::vector<JobId>& ids, const QString& sentence) {
        std::vector<const Job*> jobs;
        jobs.reserve(ids.size());
        for (const JobId id : ids)
            jobs.push_back(&state.job(id));
        if (!jobs.empty())
            sentences.append(sentence.arg(Wording::jobLabels(jobs)));
    };
    if (!clashes.faultyMidplanes.empty())
        sentences.append(tr("Out of service: %1.").arg(toQString(state.config->nodes.format(clashes.faultyMidplanes))));
    if (!clashes.faultyCables.empty())
        sentences.append(tr("%n cable(s) can't be used.", nullptr, clashes.faultyCables.count()));
    addJobs(clashes.jobsOnMidplanes, tr("Jobs in it: %1."));
    addJobs(clashes.jobsOnCables, tr("Jobs on its cables: %1."));
    if (!clashes.reservations.empty())
        sentences.append(tr("Reservations: %1.").arg(Wording::list(clashes.reservations)));
    return {.title = tr("%1, %2").arg(toQString(formatPlaces(box, *state.config)), sizeText(box)),
            .text = sentences.isEmpty() ? tr("Nothing clashes with this box now.") : sentences.join(u' '),
            .offersReservation = m_mayAdminister,
            .offersBlock = m_mayAdminister && !m_grid.nodeTorus};
}

TorusModel::Note TorusModel::makeNote() const
{
    if (m_sketch || m_cells.empty())
        return {};
    if (const auto& area = m_selection.area(); area.computeNodes.empty() && !m_grid.cellsOf(area.nodes).empty())
        return makeBoxNote();
    if (m_drawsBoxes)
        return {tr("Draw a box"), tr("Drag from one corner to the opposite one, to reserve it or make a block of it.")};
    const auto* job = jobToExplain();
    if (job == nullptr || !m_report)
        return {};

    const auto label = toQString(job->label());
    const auto size = Wording::size(job->size().computeNodes, *m_snapshot->state.config);
    if (const auto* place = shownPlace()) {
        const auto count = m_report->places.size();
        return {tr("Job %1 waits for %2: place %3 of %4").arg(label, size).arg(m_placeIndex + 1).arg(count),
                place->sentence, count > 1 ? tr("Next Place") : QString()};
    }
    const auto reason = m_report->job == job->id ? m_report->sentence : Wording::shortReason(*job);
    if (job == selectedJob())
        return {tr("Job %1 waits for %2").arg(label, size), reason};
    return {tr("First in the queue: job %1, %2").arg(label, size), reason, tr("Show Where")};
}

QString TorusModel::hoverText() const
{
    if (m_hovered < 0 || m_hovered >= cellCount() || !m_cells[m_hovered].exists)
        return {};
    const auto& state = m_snapshot->state;
    const auto& cell = m_cells[m_hovered];
    const int node = m_grid.nodeAt(m_hovered);
    auto name = nameOf(m_hovered);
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
