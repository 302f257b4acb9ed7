// SPDX-License-Identifier: GPL-3.0-only
#include "gui/session/theme.h"
#include "gui/session/wording.h"
#include "gui/torus/torus_model.h"

#include <algorithm>
#include <ranges>

// The part of TorusModel that builds the legend and the tooltip.
namespace toroid {
namespace {

constexpr qsizetype maxAreasInLegend = 8;
constexpr std::size_t maxJobsInTooltip = 4;

QVariant legendEntry(const QString& text, const QColor& colour, const char* glyph, JobId job = 0)
{
    return QVariantMap{{"text", text}, {"colour", colour}, {"glyph", QString::fromLatin1(glyph)}, {"job", job}};
}

} // namespace

QVariantList TorusModel::makeAreaLegend() const
{
    const auto maxEntries = m_colouring == Colouring::ByBlock ? 3 : maxAreasInLegend;
    QVariantList entries;
    QStringList legendTexts;
    for (const auto& area : m_areas) {
        if (area.legendText.isEmpty() || legendTexts.contains(area.legendText))
            continue;
        legendTexts.append(area.legendText);
        if (legendTexts.size() <= maxEntries)
            entries.append(legendEntry(area.legendText, area.colour, "box",
                                       m_colouring == Colouring::ByJob ? area.job.value_or(0) : 0));
    }
    if (legendTexts.size() > maxEntries)
        entries.append(legendEntry(tr("and %n smaller", nullptr, static_cast<int>(legendTexts.size() - maxEntries)),
                                   Qt::transparent, ""));
    return entries;
}

QVariantList TorusModel::makeMachineLegend() const
{
    const auto& theme = Theme::instance();
    auto entries = makeAreaLegend();
    const auto isIdle = [](const Cell& cell) {
        return cell.exists && cell.fullness == 0 && !cell.isOutOfService() && !cell.isReserved();
    };
    if (const auto idleCount = std::ranges::count_if(m_cells, isIdle); idleCount > 0) {
        const auto name = m_sketch || m_colouring == Colouring::ByBlock ? tr("In no block")
                          : m_colouring == Colouring::ByReservation     ? tr("Not reserved")
                                                                        : Wording::state(NodeState::Idle);
        entries.append(legendEntry(tr("%1 (%2)").arg(name).arg(idleCount), theme.colourOf(NodeState::Idle), "dot"));
    }
    for (const auto state :
         {NodeState::Draining, NodeState::Drained, NodeState::Down, NodeState::Invalid, NodeState::Error,
          NodeState::Fail, NodeState::Failing, NodeState::Reserved, NodeState::Maintenance}) {
        if (const auto count = std::ranges::count(m_cells, state, &Cell::state); count > 0)
            entries.append(legendEntry(tr("%1 (%2)").arg(Wording::state(state)).arg(count), theme.colourOf(state),
                                       Cell{state}.isReserved() ? "frame" : "diamond"));
    }
    if (!m_faultyCables.empty())
        entries.append(legendEntry(m_sketch ? tr("%n clashing cable(s)", nullptr, m_faultyCables.count())
                                            : tr("%n failed cable(s)", nullptr, m_faultyCables.count()),
                                   theme.danger(), "line"));
    return entries;
}

QVariantList TorusModel::makeBlockLegend(const Highlight& highlight) const
{
    const auto& theme = Theme::instance();
    const auto extent = m_shape.extentOf(highlight.midplanes);
    const auto size = volumeOf(extent) == highlight.midplanes.count()
                          ? Wording::geometry(extent, *m_snapshot->state.config)
                          : Wording::number(highlight.midplanes.count());
    const auto wrapAroundCount =
        m_sketch ? 0 : static_cast<int>(std::ranges::count_if(highlight.cables, [&](int cable) {
            return wrapsAround(m_shape.cableAt(cable));
        }));
    QVariantList entries{legendEntry(tr("%1, %2 midplanes").arg(highlight.title, size),
                                     highlight.exists ? m_cells[*highlight.midplanes.begin()].fill : theme.accent(),
                                     highlight.exists ? "box" : "frame")};
    if (!highlight.cables.empty()) {
        entries.append(legendEntry(m_sketch
                                       ? tr("%n cable(s)", nullptr, highlight.cables.count())
                                       : tr("%n direct cable(s)", nullptr, highlight.cables.count() - wrapAroundCount),
                                   theme.text(), "line"));
        if (!m_sketch)
            entries.append(
                legendEntry(tr("%n wrap-around cable(s)", nullptr, wrapAroundCount), theme.wrapAround(), "arc"));
        entries.append(legendEntry(
            tr("%n passthrough(s)", nullptr, m_shape.passthroughs(highlight.midplanes, highlight.cables).count()),
            theme.warning(), "frame"));
    }
    if (m_sketch && !m_faultyCables.empty())
        entries.append(
            legendEntry(tr("%n clashing cable(s)", nullptr, m_faultyCables.count()), theme.danger(), "line"));
    return entries;
}

QVariantList TorusModel::makeNodeTorusLegend(const Highlight& highlight) const
{
    const auto& theme = Theme::instance();
    const auto extent = m_shape.extentOf(highlight.midplanes);
    const int count = highlight.midplanes.count();
    const auto size = volumeOf(extent) == count ? tr("%1 × %2 × %3 nodes").arg(extent[1]).arg(extent[2]).arg(extent[3])
                                                : Wording::size(count, *m_snapshot->state.config);
    QVariantList entries{legendEntry(tr("%1, %2").arg(highlight.title, size),
                                     highlight.exists ? m_cells[*highlight.midplanes.begin()].fill : theme.accent(),
                                     highlight.exists ? "box" : "frame")};
    if (!highlight.cables.empty())
        entries.append(legendEntry(tr("Its links"), theme.text(), "line"));
    if (std::ranges::any_of(highlight.cables, [&](int link) { return wrapsAround(m_shape.cableAt(link)); }))
        entries.append(legendEntry(tr("Links that wrap around"), theme.wrapAround(), "arc"));
    return entries;
}

QString TorusModel::hoverText() const
{
    if (m_hovered < 0 || m_hovered >= rowCount() || !m_cells[m_hovered].exists)
        return {};
    const auto& state = m_snapshot->state;
    const auto& cell = m_cells[m_hovered];
    const int node = nodeAt(m_hovered);
    auto name = toQString(state.config->nodes[node].name);
    if (m_sketch)
        return name;

    QStringList lines{tr("%1  ·  %2").arg(name, Wording::state(cell.state))};
    if (const auto& reason = state.statusOf(node).reason; !reason.empty())
        lines.append(toQString(reason));
    if (const auto* reservation = state.reservationOn(node))
        lines.append(tr("In reservation %1").arg(toQString(reservation->name)));
    const auto jobs = state.jobsOn(node);
    for (const auto* job : jobs | std::views::take(maxJobsInTooltip))
        lines.append(tr("Job %1  ·  %2  ·  %3  ·  %4")
                         .arg(toQString(job->label()), toQString(job->request->name), toQString(job->request->user),
                              Wording::size(job->size().computeNodes, *state.config)));
    if (jobs.size() > maxJobsInTooltip)
        lines.append(tr("and %n more", nullptr, static_cast<int>(jobs.size() - maxJobsInTooltip)));
    if (cell.relation == Relation::Passthrough)
        lines.append(tr("The selection's cables pass through it"));
    if (!m_nodeTorus)
        lines.append(tr("Double-click to look inside"));
    return lines.join(u'\n');
}

} // namespace toroid
