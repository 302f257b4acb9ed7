// SPDX-License-Identifier: GPL-3.0-only
#include "gui/torus/torus_model.h"

#include "gui/session/theme.h"
#include "gui/session/wording.h"
#include "hardware/torus/wiring.h"

#include <algorithm>

namespace toroid {

TorusModel::TorusModel(Selection& selection, QObject* parent)
    : QAbstractListModel(parent)
    , m_selection(selection)
{
    connect(&selection, &Selection::changed, this, &TorusModel::update);
    connect(&Theme::instance(), &Theme::changed, this, &TorusModel::update);
}

void TorusModel::setSnapshot(SnapshotPtr snapshot, std::optional<Domain> nodeTorus)
{
    m_nodeTorus = std::move(nodeTorus);
    m_snapshot = std::move(snapshot);
    m_jobColours.update(m_snapshot->state);
    update();
}

void TorusModel::setColouring(Colouring colouring)
{
    m_colouring = colouring;
    update();
}

void TorusModel::setSketch(Sketch sketch)
{
    m_sketch = std::move(sketch);
    update();
    emit changed();
}

void TorusModel::setProposal(const Resources& proposal)
{
    m_proposal = proposal;
    update();
}

void TorusModel::setHovered(int midplane)
{
    if (std::exchange(m_hovered, midplane) != midplane)
        update();
}

void TorusModel::select(int midplane)
{
    if (midplane < 0 || midplane >= rowCount()) {
        m_selection.clear();
        return;
    }
    m_anchor = midplane;
    m_boxSize.fill(1);
    const auto& blocks = m_snapshot->state.blocks;
    const auto isShown = [&](const Block& block) {
        return block.footprint.midplanes.contains(midplane) && toQString(block.name).endsWith(m_cells[midplane].label);
    };
    if (!m_cells[midplane].exists)
        m_selection.clear();
    else if (m_sketch)
        m_selection.selectArea({{midplane}});
    else if (const auto block = std::ranges::find_if(blocks, isShown);
             m_colouring == Colouring::ByBlock && block != blocks.end())
        m_selection.selectBlock(block->name);
    else
        m_selection.select(m_cells[midplane].job, nodeAt(midplane));
}

void TorusModel::selectJob(int job)
{
    m_selection.select(static_cast<JobId>(job));
}

void TorusModel::selectBox(const Coordinate& low, const Coordinate& extent)
{
    // No action takes a box of ordinary nodes, so select only the one node.
    if (m_nodeTorus) {
        select(m_shape.midplaneAt(low));
        return;
    }
    BlockPositions box;
    for (int dimension = 0; dimension < torusDimensions; ++dimension) {
        for (int step = 0; step < extent[dimension]; ++step)
            box.positions[dimension] |= positionBit((low[dimension] + step) % m_shape.size[dimension]);
    }
    m_selection.selectArea({box.midplanes(m_shape)});
}

void TorusModel::extendBox(int midplane)
{
    if (midplane < 0 || midplane >= rowCount())
        return;
    auto low = m_shape.coordinateOf(m_anchor);
    auto extent = m_shape.coordinateOf(midplane);
    for (int dimension = 0; dimension < torusDimensions; ++dimension) {
        const int oppositeCorner = extent[dimension];
        extent[dimension] = std::abs(oppositeCorner - low[dimension]) + 1;
        low[dimension] = std::min(low[dimension], oppositeCorner);
    }
    selectBox(low, extent);
}

void TorusModel::step(int dimension, bool grows)
{
    auto at = m_shape.coordinateOf(m_anchor);
    const int length = m_shape.size.at(dimension);
    if (grows) {
        m_boxSize[dimension] = m_boxSize[dimension] % length + 1;
    } else {
        at[dimension] = (at[dimension] + 1) % length;
        m_anchor = m_shape.midplaneAt(at);
    }
    selectBox(at, m_boxSize);
}

TorusModel::Highlight TorusModel::highlight() const
{
    const auto& state = m_snapshot->state;
    if (m_sketch)
        return {m_sketch->currentBlock.midplanes, m_sketch->currentBlock.cables, false, tr("This block")};
    if (!m_proposal.nodes.empty())
        return {m_proposal.nodes, m_proposal.cables, false, tr("The job's block")};
    if (const auto* block = state.findBlock(m_selection.block().value_or("")))
        return {block->footprint.midplanes, block->footprint.cables, true, toQString(block->name)};
    if (const auto* reservation = state.findReservation(m_selection.reservation().value_or("")))
        return {reservation->nodes, reservation->cables, false, toQString(reservation->name)};
    const auto* job = state.jobs.find(m_selection.job().value_or(0));
    if (job == nullptr || job->isFinished())
        return {m_selection.area().nodes & Bitset::filled(m_shape.midplaneCount()), {}, false, tr("Selected")};
    const auto& resources = job->planned ? job->planned->resources : job->allocation.resources;
    return {resources.nodes, resources.cables, job->isRunning(),
            (job->isRunning() ? tr("Job %1") : tr("Planned for job %1")).arg(toQString(job->label()))};
}

void TorusModel::update()
{
    if (!m_snapshot)
        return;
    const auto& state = m_snapshot->state;
    const auto& torus = state.config->torus;
    const bool isDrawn = torus || m_nodeTorus;
    const auto shape = torus         ? torus->shape
                       : m_nodeTorus ? TorusShape{{1, m_nodeTorus->size.x, m_nodeTorus->size.y, m_nodeTorus->size.z}}
                                     : TorusShape();
    const bool shapeChanged = shape != m_shape || m_cells.empty() == isDrawn;
    if (shapeChanged) {
        beginResetModel();
        m_anchor = 0;
        m_boxSize.fill(1);
    }

    m_shape = shape;
    m_areas = m_sketch  ? m_sketch->areas
              : isDrawn ? TorusColouring::areas(state, m_colouring, m_jobColours)
                        : std::vector<ColouredArea>();
    if (m_nodeTorus)
        std::erase_if(m_areas, [members = m_nodeTorus->members()](const ColouredArea& area) {
            return !area.places.nodes.intersects(members);
        });
    const auto highlighted = torus ? highlight() : m_nodeTorus ? toNodeTorus(highlight()) : Highlight();
    const auto cells = isDrawn ? makeCells(highlighted) : std::vector<Cell>();
    const auto faultyCables = m_sketch ? m_sketch->conflicts.cables : state.faults.cables;
    const bool cellsChanged = std::exchange(m_cells, cells) != cells;
    const bool faultsChanged = std::exchange(m_faultyCables, faultyCables) != faultyCables;
    const bool cablesChanged =
        std::exchange(m_cables, highlighted.cables | faultyCables) != (highlighted.cables | faultyCables);
    const auto legend = highlighted.midplanes.empty() ? makeMachineLegend()
                        : m_nodeTorus                 ? makeNodeTorusLegend(highlighted)
                                                      : makeBlockLegend(highlighted);

    if (shapeChanged)
        endResetModel();
    else if (cellsChanged)
        emit dataChanged(index(0), index(rowCount() - 1));
    if (shapeChanged || cellsChanged || cablesChanged || faultsChanged)
        emit changed();
    if (std::exchange(m_legend, legend) != legend)
        emit legendChanged();
    emit hoverChanged();
}

QColor TorusModel::colourOf(Cable cable) const
{
    const auto& theme = Theme::instance();
    return isFaulty(cable) ? theme.danger() : wrapsAround(cable) && !m_sketch ? theme.wrapAround() : theme.text();
}

std::vector<TorusModel::Cell> TorusModel::makeCells(const Highlight& highlight) const
{
    const auto& theme = Theme::instance();
    const auto& state = m_snapshot->state;
    std::vector<Cell> cells(m_shape.midplaneCount());
    const auto allMidplanes = Bitset::filled(m_shape.midplaneCount());
    for (const int midplane : allMidplanes) {
        const bool exists = nodeAt(midplane) != Bitset::none;
        const auto nodeState = m_sketch || !exists ? NodeState::Idle : state.stateOf(nodeAt(midplane));
        auto& cell = cells[midplane] = {.state = nodeState, .outline = Qt::transparent, .exists = exists};
        cell.fill = theme.colourOf(cell.isOutOfService() || cell.isReserved() ? nodeState : NodeState::Idle);
        if (!exists)
            cell.fill = theme.canvas();
        if (cell.isReserved())
            cell.outline = std::exchange(cell.fill, Theme::blend(theme.canvas(), cell.fill, 0.35F));
    }
    for (const auto& area : m_areas)
        fillCells(cells, area);
    if (!highlight.midplanes.empty())
        applyHighlight(cells, highlight);
    for (const int midplane : m_sketch ? m_sketch->conflicts.midplanes : Bitset())
        cells[midplane].outline = cells[midplane].fill = theme.danger();
    const auto selectedNode = m_selection.node();
    for (const int outlinedCell : {selectedNode ? cellsOf({*selectedNode}).next(0) : Bitset::none, m_hovered}) {
        if (allMidplanes.contains(outlinedCell))
            cells[outlinedCell].outline = theme.text();
    }
    return cells;
}

void TorusModel::fillCells(std::vector<Cell>& cells, const ColouredArea& area) const
{
    for (const int midplane : cellsOf(area.places.nodes)) {
        auto& cell = cells[midplane];
        if (cell.fullness == 0) {
            cell.job = area.job;
            cell.label = area.label;
            cell.fill = m_colouring == Colouring::ByState && cell.isOutOfService() ? cell.fill : area.colour;
        }
        const auto computeNodeCount = static_cast<float>(withinMidplane(midplane, area.places.computeNodes).count());
        cell.fullness = computeNodeCount > 0 ? std::min(1.0F, cell.fullness + computeNodeCount / midplaneSize) : 1;
    }
}

/// Fades everything outside the highlight and outlines its passthroughs. A block that doesn't exist yet gets its
/// midplanes outlined too.
void TorusModel::applyHighlight(std::vector<Cell>& cells, const Highlight& highlight) const
{
    const auto& theme = Theme::instance();
    const auto passthroughs = m_shape.passthroughs(highlight.midplanes, highlight.cables);
    for (int midplane = 0; midplane < m_shape.midplaneCount(); ++midplane) {
        auto& cell = cells[midplane];
        cell.relation = passthroughs.contains(midplane) ? Relation::Passthrough : Relation::Unrelated;
        if (highlight.midplanes.contains(midplane))
            cell.relation = highlight.exists ? Relation::Member : Relation::Planned;
        if (cell.relation == Relation::Member && cell.fullness == 0 && !cell.isOutOfService())
            cell.fill = theme.accent();
        else if (cell.relation != Relation::Member)
            cell.fill =
                Theme::blend(cell.fill, theme.canvas(), cell.relation == Relation::Planned || m_sketch ? 0.3F : 0.68F);
        if (cell.relation == Relation::Planned || cell.relation == Relation::Passthrough)
            cell.outline = cell.relation == Relation::Planned ? theme.accent() : theme.warning();
    }
}

int TorusModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_cells.size());
}

QVariant TorusModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const auto& cell = m_cells[index.row()];
    const bool isFaded = !m_sketch && (cell.relation == Relation::Unrelated || cell.relation == Relation::Passthrough);
    switch (role) {
    case FillRole: return cell.fill;
    case InkRole: return isFaded ? Theme::instance().mutedText() : Theme::textColourOn(cell.fill);
    case LabelRole: return cell.label;
    case OutlineRole: return cell.outline;
    case OutOfServiceRole: return cell.isOutOfService();
    case FullnessRole: return cell.relation == Relation::Member && cell.fullness == 0 ? 1.0F : cell.fullness;
    default: return {};
    }
}

QHash<int, QByteArray> TorusModel::roleNames() const
{
    return {{FillRole, "fill"},
            {InkRole, "ink"},
            {LabelRole, "label"},
            {OutlineRole, "outline"},
            {OutOfServiceRole, "outOfService"},
            {FullnessRole, "fullness"}};
}

} // namespace toroid
