// SPDX-License-Identifier: GPL-3.0-only
// The part of TorusModel that builds the legend and the list of shared cells.
#include "gui/session/theme.h"
#include "gui/session/wording.h"
#include "gui/torus/torus_model.h"

#include <algorithm>
#include <map>

namespace toroid {
namespace {

constexpr qsizetype maxAreasInLegend = 8;
/// A torus with at most this many cells draws them large enough to label the parts inside them.
constexpr int maxCellsWithLabelledParts = 8;
constexpr qsizetype maxSharedCellsListed = 6;
constexpr qsizetype maxJobsListedPerCell = 8;

QVariant torusLegendEntry(const QString& text, const QColor& colour, const char* glyph, JobId job = 0)
{
    return QVariantMap{{"text", text}, {"colour", colour}, {"glyph", QString::fromLatin1(glyph)}, {"job", job}};
}

QVariant sharedCellEntry(const QString& text, const QColor& colour, JobId job)
{
    return QVariantMap{{"text", text}, {"colour", colour}, {"ink", Theme::textColourOn(colour)}, {"job", job}};
}

bool isInOrdinaryUse(NodeState state)
{
    return state == NodeState::Idle || state == NodeState::Allocated || state == NodeState::Mixed;
}

QString faultyCablesText(int count, bool areClashing)
{
    return areClashing ? TorusModel::tr("%n clashing cable(s)", nullptr, count)
                       : TorusModel::tr("%n failed cable(s)", nullptr, count);
}

} // namespace

QVariantList TorusModel::makeAreaLegend() const
{
    // Jobs and blocks carry their own labels, so only the largest needs an entry.
    const auto maxEntries = m_colouring == Colouring::ByBlock || m_colouring == Colouring::ByJob ? 1 : maxAreasInLegend;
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
    if (const auto idleCount = std::ranges::count_if(
            m_cells,
            [](const Cell& cell) { return cell.hasNode && !cell.fill.isValid() && isInOrdinaryUse(cell.state); });
        idleCount > 0) {
        const auto name = m_sketch || m_colouring == Colouring::ByBlock ? tr("In no block")
                          : m_colouring == Colouring::ByReservation     ? tr("Not reserved")
                                                                        : Wording::state(NodeState::Idle);
        entries.append(
            torusLegendEntry(tr("%1 (%2)").arg(name).arg(idleCount), theme.colourOf(NodeState::Idle), "dot"));
    }
    const bool hidesReservedState = m_colouring == Colouring::ByBlock || m_colouring == Colouring::ByReservation;
    for (const auto state :
         {NodeState::Draining, NodeState::Drained, NodeState::Down, NodeState::Invalid, NodeState::Error,
          NodeState::Fail, NodeState::Failing, NodeState::Reserved, NodeState::Maintenance}) {
        const bool isReserved = state == NodeState::Reserved || state == NodeState::Maintenance;
        const auto count = std::ranges::count(m_cells, state, &Cell::state);
        if (count == 0 || (isReserved && hidesReservedState))
            continue;
        entries.append(torusLegendEntry(tr("%1 (%2)").arg(Wording::state(state)).arg(count),
                                        Theme::blend(theme.canvas(), theme.colourOf(state), isReserved ? 0.35F : 1.0F),
                                        isReserved ? "box" : "diamond"));
    }
    if (const int count = m_scene.faultyCables.count(); count > 0)
        entries.append(torusLegendEntry(faultyCablesText(count, static_cast<bool>(m_sketch)), theme.danger(), "line"));
    if (!m_grid.nodeTorus && cellCount() > 1) {
        // Explain midplane names with the one at A 0, X 1, Y 2, Z 3, or as near to that as the torus's size allows.
        auto at = shape().size;
        for (int dimension = 0; dimension < torusDimensions; ++dimension)
            at[dimension] = std::min(dimension, at[dimension] - 1);
        const int example = shape().midplaneAt(at);
        entries.append(
            torusLegendEntry(tr("%1 is at %2").arg(nameOf(example), coordinatesOf(example)), Qt::transparent, ""));
    }
    return entries;
}

QVariantList TorusModel::makeHighlightLegend(const TorusHighlight& highlight) const
{
    const auto& theme = Theme::instance();
    QVariantList entries{torusLegendEntry(tr("%1, %2").arg(highlight.title, sizeText(highlight.places)),
                                          highlight.isBlockOrStartedJob ? theme.text() : theme.accent(), "frame")};
    const auto addCount = [&](int count, const QString& text, const QColor& colour, const char* glyph) {
        if (count > 0)
            entries.append(torusLegendEntry(text, colour, glyph));
    };
    const auto freeCables = highlight.cables - highlight.blockedCables - m_scene.faultyCables;
    const auto wrapAroundCount = static_cast<int>(
        std::ranges::count_if(freeCables, [&](int cable) { return wrapsAround(shape().cableAt(cable)); }));
    const int directCount = freeCables.count() - wrapAroundCount;
    const int passthroughs = shape().passthroughs(m_grid.cellsOf(highlight.places.nodes), highlight.cables).count();
    const int blocked = highlight.blockedNodes.count();
    const int clashing = (highlight.blockedCables | (m_sketch ? m_scene.faultyCables : Bitset())).count();
    addCount(directCount, m_grid.nodeTorus ? tr("Its links") : tr("%n direct cable(s)", nullptr, directCount),
             theme.text(), "line");
    addCount(wrapAroundCount,
             m_grid.nodeTorus ? tr("Links that wrap around") : tr("%n wrap-around cable(s)", nullptr, wrapAroundCount),
             theme.wrapAround(), "arc");
    addCount(passthroughs, tr("%n passthrough(s)", nullptr, passthroughs), theme.warning(), "frame");
    if (m_sketch)
        addCount(blocked, tr("%n clashing midplane(s)", nullptr, blocked), theme.danger(), "box");
    else
        addCount(blocked, tr("Hatched: %n unavailable", nullptr, blocked), Qt::transparent, "");
    addCount(clashing, tr("%n clashing cable(s)", nullptr, clashing), theme.danger(), "line");
    const int reservedLater = highlight.nodesReservedLater.count();
    addCount(reservedLater, tr("Dotted: %n reserved later", nullptr, reservedLater),
             theme.colourOf(NodeState::Reserved), "frame");
    return entries;
}

QVariantList TorusModel::makeSharedCells() const
{
    if (cellCount() <= maxCellsWithLabelledParts)
        return {};
    std::map<int, QVariantList> jobsByNode;
    for (const auto& area : m_areas) {
        if (!area.job || area.places.computeNodes.empty())
            continue;
        const JobId job = *area.job;
        const auto label = toQString(m_snapshot->state.job(job).label());
        for (const int cell : m_grid.cellsOf(midplanesTouchedBy(area.places.computeNodes))) {
            if (!m_slice || m_slice->contains(shape().coordinateOf(cell)))
                jobsByNode[m_grid.nodeAt(cell)].append(sharedCellEntry(label, area.colour, job));
        }
    }
    // A job that is alone on its cell has its label there.
    std::erase_if(jobsByNode, [](const auto& entry) { return entry.second.size() < 2; });
    QVariantList cells;
    const auto add = [&](const QString& name, int cell, const QVariantList& jobs) {
        cells.append(QVariantMap{{"name", name}, {"cell", cell}, {"jobs", jobs}});
    };
    for (const auto& [node, jobs] : jobsByNode) {
        if (cells.size() == maxSharedCellsListed) {
            add(tr("and %n more", nullptr, static_cast<int>(std::ssize(jobsByNode) - cells.size())), -1, {});
            break;
        }
        auto listed = jobs.mid(0, maxJobsListedPerCell);
        if (const auto more = jobs.size() - listed.size(); more > 0)
            listed.append(sharedCellEntry(QStringLiteral("+%1").arg(more), Theme::instance().canvas(), 0));
        const int cell = m_grid.cellsOf({node}).next(0);
        add(nameOf(cell), cell, listed);
    }
    return cells;
}

} // namespace toroid
