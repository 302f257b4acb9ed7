// SPDX-License-Identifier: GPL-3.0-only
#include "gui/torus/torus_model.h"

#include "gui/session/theme.h"
#include "gui/session/wording.h"
#include "scheduler/machine/reserved_cables.h"

#include <algorithm>
#include <utility>

namespace toroid {
namespace {

TorusHighlight highlightOfPlace(const PlaceBlockers& place, const QString& title, const ClusterState& state)
{
    // A job that holds some of the place's midplanes already shows as a clash, so marking its cables too is clutter.
    auto busyCables = place.busyCables;
    for (const JobId id : place.jobsOnNodes) {
        if (const auto* job = state.jobs.find(id))
            busyCables -= cablesInUseBy(*job, state);
    }
    return {.places = place.footprint.places(),
            .cables = place.footprint.cables,
            .title = title,
            .blockedNodes = place.busyNodes | place.faultyNodes,
            .blockedCables = busyCables | place.faultyCables,
            .blockingJobs = place.runningJobs(),
            .blockingReservations = place.reservations};
}

} // namespace

TorusModel::TorusModel(Selection& selection, QObject* parent)
    : QObject(parent)
    , m_selection(selection)
{
    connect(&selection, &Selection::changed, this, [this] {
        m_shownPlaceIndex = 0;
        update();
    });
    connect(&Theme::instance(), &Theme::changed, this, &TorusModel::update);
}

void TorusModel::setSnapshot(SnapshotPtr snapshot, std::optional<Domain> nodeTorus)
{
    const bool isNewConfig = !m_snapshot || m_snapshot->state.config != snapshot->state.config;
    m_snapshot = std::move(snapshot);
    m_isPaused = false;
    const auto& config = m_snapshot->state.config;
    const auto shape = nodeTorus       ? TorusShape{{1, nodeTorus->size.x, nodeTorus->size.y, nodeTorus->size.z}}
                       : config->torus ? config->blueGene().shape
                                       : TorusShape();
    const bool isNewShape = shape != m_grid.shape;
    m_grid = {shape, std::move(nodeTorus)};
    if (isNewConfig)
        m_hardware.reset();
    if (isNewShape) {
        m_anchorCell = 0;
        m_hoveredCell = -1;
        m_boxSize.fill(1);
        m_slice.reset();
    }
    // Keep the report when switching to another torus of the same cluster, because no new report comes while the clock
    // is paused.
    if (isNewShape && isNewConfig)
        m_waitingJobReport.reset();
    m_jobColours.update(m_snapshot->state);
    update();
    if (isNewShape)
        emit toolsChanged();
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

void TorusModel::setDrawsBoxes(bool drawsBoxes)
{
    m_drawsBoxes = drawsBoxes;
    update();
    emit toolsChanged();
}

void TorusModel::setReport(WaitingJobReport report)
{
    m_waitingJobReport = std::move(report);
    if (m_shownPlaceIndex >= std::ssize(m_waitingJobReport->places))
        m_shownPlaceIndex = 0;
    update();
}

void TorusModel::setSlice(std::optional<TorusSlice> slice)
{
    m_slice = slice;
    update();
    emit toolsChanged();
}

void TorusModel::setIsolating(bool isIsolating)
{
    m_isIsolating = isIsolating;
    update();
    emit toolsChanged();
}

void TorusModel::setHovered(int midplane, int area)
{
    if (midplane == m_hoveredCell && area == m_hoveredArea)
        return;
    m_hoveredCell = midplane;
    m_hoveredArea = area;
    emit hoverChanged();
}

const ColouredArea* TorusModel::hoveredArea() const
{
    const bool isValid = m_hoveredCell >= 0 && m_hoveredArea >= 0 && m_hoveredArea < std::ssize(m_scene.areas)
                         && m_scene.areas[m_hoveredArea].places.nodes.contains(m_grid.nodeAt(m_hoveredCell));
    return isValid ? &m_scene.areas[m_hoveredArea] : nullptr;
}

const Job* TorusModel::selectedJob() const
{
    return m_snapshot->state.jobs.find(m_selection.job().value_or(0));
}

const Job* TorusModel::jobToExplain() const
{
    if (!m_snapshot)
        return nullptr;
    if (const auto* job = selectedJob(); job != nullptr && job->isPending())
        return job;
    const auto& state = m_snapshot->state;
    return state.index.queue.empty() ? nullptr : &state.job(state.index.queue.front());
}

const WaitingJobReport::Place* TorusModel::shownPlace() const
{
    const auto* job = selectedJob();
    const bool isReported =
        job != nullptr && job->isPending() && m_waitingJobReport && m_waitingJobReport->job == job->id;
    return isReported && !m_waitingJobReport->places.empty() ? &m_waitingJobReport->places[m_shownPlaceIndex] : nullptr;
}

TorusHighlight TorusModel::highlight() const
{
    const auto& state = m_snapshot->state;
    if (m_sketch)
        return {.places = m_sketch->currentBlock.places(),
                .cables = m_sketch->currentBlock.cables,
                .title = tr("This block"),
                .blockedNodes = m_sketch->conflicts.midplanes};
    if (!m_proposal.nodes.empty())
        return {.places = m_proposal.places(), .title = tr("New job")};
    if (const auto* block = state.findBlock(m_selection.block().value_or("")))
        return {.places = block->footprint.places(),
                .cables = block->footprint.cables,
                .isBlockOrStartedJob = true,
                .title = toQString(block->name)};
    if (const auto* reservation = state.findReservation(m_selection.reservation().value_or("")))
        return {.places = reservation->places(), .cables = reservation->cables, .title = toQString(reservation->name)};
    if (const auto* job = selectedJob(); job != nullptr && !job->isFinished())
        return highlightOf(*job);
    if (m_boxClashes) {
        auto box = highlightOfPlace(m_boxClashes->now, tr("Selected"), state);
        box.nodesReservedLater = m_boxClashes->nodesReservedLater;
        return box;
    }
    return selectedNodes().empty() ? TorusHighlight()
                                   : TorusHighlight{.places = m_selection.area(), .title = tr("Selected")};
}

std::optional<BoxClashes> TorusModel::findBoxClashes()
{
    const auto nodes = selectedNodes();
    if (m_sketch || nodes.empty() || !m_selection.area().computeNodes.empty())
        return std::nullopt;
    if (!m_hardware)
        m_hardware = Hardware::of(m_snapshot->state.config);
    return BoxClashes::of(nodes, m_snapshot->state, *m_hardware);
}

TorusHighlight TorusModel::highlightOf(const Job& job) const
{
    const auto label = toQString(job.label());
    if (const auto* place = shownPlace())
        return highlightOfPlace(place->blockers, tr("Place %1").arg(m_shownPlaceIndex + 1), m_snapshot->state);
    const auto& resources = job.planned ? job.planned->resources : job.allocation.resources;
    if (!job.isPending()) {
        // Only the job's area knows which part of a shared ordinary node stands for it.
        const auto area = std::ranges::find(m_areas, std::optional(job.id), &ColouredArea::job);
        return {.places = area != m_areas.end() ? area->places : resources.places(),
                .cables = m_grid.nodeTorus ? m_grid.linksBetween(m_grid.cellsOf(resources.nodes)) : resources.cables,
                .isBlockOrStartedJob = true,
                .title = tr("Job %1").arg(label)};
    }
    TorusHighlight plan{.places = resources.places(),
                        .cables = resources.cables,
                        .title = tr("Planned for job %1").arg(label),
                        .blockedNodes = (resources.places() & m_snapshot->state.index.busy.places()).nodes};
    if (m_waitingJobReport && m_waitingJobReport->job == job.id)
        plan.blockingJobs = m_waitingJobReport->jobsInTheWay;
    return plan;
}

TorusSceneSource TorusModel::sceneSource(const TorusHighlight& highlight) const
{
    using UnrelatedStyle = TorusSceneSource::UnrelatedStyle;
    TorusSceneSource source{.areas = m_areas, .highlight = highlight, .slice = m_slice};
    source.unrelatedStyle = m_isIsolating ? UnrelatedStyle::Hidden
                            : m_sketch    ? UnrelatedStyle::Unchanged
                                          : UnrelatedStyle::Faded;
    if (m_sketch) {
        source.faultyCables = m_sketch->conflicts.cables;
        return source;
    }
    const auto& state = m_snapshot->state;
    source.areasBeneath = TorusColouring::areasBeneath(state, m_colouring);
    source.areasOnTop = TorusColouring::areasOnTop(state, m_colouring);
    if (const auto& proposed = highlight.places; !m_proposal.nodes.empty()) {
        // The new job replaces what is there now, so that it is the only bright body.
        for (auto* areas : {&source.areasBeneath, &source.areas}) {
            for (auto& area : *areas)
                area.places = area.places.intersects(proposed) ? area.places - proposed : area.places;
        }
        source.areasOnTop.push_back({.places = proposed,
                                     .colour = Theme::instance().accent(),
                                     .label = tr("New"),
                                     .longLabel = highlight.title});
    }
    source.faults = TorusFault::allIn(state, m_grid);
    source.faultyCables = state.faults.cables;
    if (m_colouring == Colouring::ByReservation && highlight.places.nodes.empty()) {
        for (const auto& reservation : state.reservations)
            source.cables |= reservation.cables;
    }
    return source;
}

std::vector<TorusModel::Cell> TorusModel::makeCells(const TorusHighlight& highlight) const
{
    const auto members = m_grid.cellsOf(highlight.places.nodes);
    const auto passthroughs = shape().passthroughs(members, highlight.cables);
    std::vector<Cell> cells(shape().midplaneCount());
    for (int index = 0; index < shape().midplaneCount(); ++index) {
        auto& cell = cells[index];
        cell.hasNode = m_grid.nodeAt(index) != Bitset::none;
        if (cell.hasNode && !m_sketch)
            cell.state = m_snapshot->state.stateOf(m_grid.nodeAt(index));
        if (members.contains(index))
            cell.relation = highlight.isBlockOrStartedJob ? Relation::Member : Relation::Planned;
        else if (!members.empty())
            cell.relation = passthroughs.contains(index) ? Relation::Passthrough : Relation::Unrelated;
    }
    for (const auto& area : m_areas) {
        for (const int index : m_grid.cellsOf(area.places.nodes)) {
            if (auto& cell = cells[index]; !cell.fill.isValid()) {
                cell.job = area.job;
                cell.fill = area.colour;
            }
        }
    }
    return cells;
}

void TorusModel::update()
{
    if (!m_snapshot || m_isPaused)
        return;
    const auto& state = m_snapshot->state;
    TorusScene scene;
    TorusHighlight highlighted;
    m_areas.clear();
    m_cells.clear();
    m_boxClashes = findBoxClashes();
    if (state.config->torus || m_grid.nodeTorus) {
        m_areas = m_sketch ? m_sketch->areas : TorusColouring::areas(state, m_colouring, m_jobColours);
        std::erase_if(m_areas, [&](const ColouredArea& area) { return m_grid.cellsOf(area.places.nodes).empty(); });
        highlighted = highlight();
        m_cells = makeCells(highlighted);
        scene = buildScene(sceneSource(highlighted), m_grid);
    }
    const auto node = m_selection.node();
    const int selectedCell = node ? m_grid.cellsOf({*node}).next(0) : -1;
    if (scene != m_scene || selectedCell != m_selectedCell) {
        m_scene = std::move(scene);
        m_selectedCell = selectedCell;
        emit changed();
    }
    const bool isHighlighted = !m_grid.cellsOf(highlighted.places.nodes).empty();
    if (const auto legend = isHighlighted ? makeHighlightLegend(highlighted) : makeMachineLegend();
        std::exchange(m_legend, legend) != legend)
        emit legendChanged();
    if (const auto shared = makeSharedCells(); std::exchange(m_sharedCells, shared) != shared)
        emit sharedCellsChanged();
    if (const auto note = makeNote(); std::exchange(m_note, note) != note)
        emit noteChanged();
    if (m_hoveredCell >= 0)
        emit hoverChanged();
    const auto& nodes = highlighted.places.nodes;
    if (std::exchange(m_highlightedNodes, nodes) != nodes && !nodes.empty() && !isHighlighted)
        emit highlightedElsewhere(nodes);
}

} // namespace toroid
