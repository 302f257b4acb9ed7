// SPDX-License-Identifier: GPL-3.0-only
#include "gui/torus/torus_scene.h"

#include "gui/session/theme.h"

#include <algorithm>
#include <iterator>

namespace toroid {
namespace {

/// The values of TorusPiece::layer, from back to front. Whole cells are in BodyLayer, and parts of cells in the others.
enum TorusLayer : std::uint8_t { BodyLayer, BeneathLayer, PartLayer, TopLayer, FaultLayer };

Bitset cellsInSlice(const std::optional<TorusSlice>& slice, const TorusShape& shape)
{
    if (!slice)
        return Bitset::filled(shape.midplaneCount());
    Coordinate low{};
    auto extent = shape.size;
    low[slice->dimension] = slice->position;
    extent[slice->dimension] = 1;
    return cellsOfBox(low, extent, shape);
}

std::vector<TorusBox> partBoxesOf(const Bitset& computeNodes, const Bitset& shownCells, const TorusGrid& grid)
{
    std::vector<TorusBox> boxes;
    for (const int cell : grid.cellsOf(midplanesTouchedBy(computeNodes)) & shownCells) {
        for (const auto& part : partsOf(withinMidplane(grid.nodeAt(cell), computeNodes)))
            boxes.push_back({.low = grid.shape.coordinateOf(cell), .part = part});
    }
    return boxes;
}

class SceneBuilder {
public:
    SceneBuilder(const TorusSceneSource& source, const TorusGrid& grid)
        : m_source(source)
        , m_grid(grid)
        , m_shownCells(cellsInSlice(source.slice, grid.shape))
        , m_highlightedCells(grid.cellsOf(source.highlight.places.nodes))
        , m_scene{.cables = source.cables | source.highlight.cables | source.faultyCables,
                  .blockedCables = source.highlight.blockedCables,
                  .faultyCables = source.faultyCables,
                  .slice = source.slice}
    {
    }

    TorusScene build() &&
    {
        for (const auto* areas : {&m_source.areasBeneath, &m_source.areas, &m_source.areasOnTop})
            m_scene.areas.insert(m_scene.areas.end(), areas->begin(), areas->end());
        // Where areas overlap, the later one is drawn. addBody() skips cells that are already covered, so go backwards.
        for (int area = static_cast<int>(m_scene.areas.size()) - 1; area >= 0; --area)
            addArea(area);
        addFaults();
        addUncoveredCells();
        addFrames();
        std::ranges::stable_sort(m_scene.pieces, {}, &TorusPiece::layer);
        return std::move(m_scene);
    }

private:
    [[nodiscard]] bool fadesUnrelated() const
    {
        return !m_highlightedCells.empty() && m_source.unrelatedStyle != TorusSceneSource::UnrelatedStyle::Unchanged;
    }

    [[nodiscard]] bool isRelated(const ColouredArea& area) const
    {
        const auto& highlight = m_source.highlight;
        return area.places.intersects(highlight.places) || contains(highlight.blockingReservations, area.reservation)
               || (area.job && std::ranges::count(highlight.blockingJobs, *area.job) > 0);
    }

    void addArea(int index)
    {
        const auto& area = m_scene.areas[index];
        const bool isFaded = fadesUnrelated() && !isRelated(area);
        if (isFaded && m_source.unrelatedStyle == TorusSceneSource::UnrelatedStyle::Hidden)
            return;
        const auto indexInMainAreas = index - std::ssize(m_source.areasBeneath);
        const auto layer = indexInMainAreas < 0                            ? BeneathLayer
                           : indexInMainAreas < std::ssize(m_source.areas) ? PartLayer
                                                                           : TopLayer;
        const TorusPiece style{.fill = area.colour, .area = index, .isFaded = isFaded};
        addBody(m_grid.cellsOf(area.places.wholeNodes()), style);
        addParts(area.places.computeNodes, style, layer);
    }

    void addBody(const Bitset& cells, TorusPiece piece)
    {
        const auto& shape = m_grid.shape;
        for (const auto& box : boxesOf((cells & m_shownCells) - m_coveredCells, shape)) {
            piece.box = box;
            for (int dimension = dimensionX; dimension < torusDimensions; ++dimension) {
                const int length = shape.size[dimension];
                auto start = box.low;
                start[dimension] = 0;
                Coordinate extent{1, 1, 1, 1};
                extent[dimension] = length;
                const auto line = cellsOfBox(start, extent, shape);
                const auto bodyCellsInLine = line & cells & m_shownCells;
                const bool holdsBothEnds =
                    bodyCellsInLine.contains(line.next(0)) && bodyCellsInLine.contains(std::ranges::max(line));
                const bool wraps = holdsBothEnds && bodyCellsInLine != line;
                piece.wrapsAtLowEnd[dimension] = wraps && box.low[dimension] == 0;
                piece.wrapsAtHighEnd[dimension] = wraps && box.low[dimension] + box.extent[dimension] == length;
            }
            m_scene.pieces.push_back(piece);
        }
        m_coveredCells |= cells;
    }

    void addParts(const Bitset& computeNodes, TorusPiece piece, TorusLayer layer)
    {
        piece.layer = layer;
        for (const auto& box : partBoxesOf(computeNodes, m_shownCells, m_grid)) {
            piece.box = box;
            m_scene.pieces.push_back(piece);
            m_subdividedCells.insert(m_grid.shape.midplaneAt(box.low));
        }
    }

    void addFaults()
    {
        const auto& theme = Theme::instance();
        for (const auto& fault : m_source.faults) {
            const int cell = m_grid.cellsOf(fault.places.nodes).next(0);
            const auto parts = partsOf(withinMidplane(cell, fault.places.computeNodes));
            m_scene.markers.push_back(
                {fault, {.low = m_grid.shape.coordinateOf(cell), .part = parts.empty() ? wholeFace : parts.front()}});
            if (fault.cable)
                continue;
            addBody(m_grid.cellsOf(fault.places.wholeNodes()),
                    {.fill = Theme::blend(theme.canvas(), fault.colour, 0.4F)});
            addParts(fault.places.computeNodes, {.fill = fault.colour}, FaultLayer);
        }
    }

    /// Gives a subdivided midplane its background, an idle part of the highlight a body, and any other cell a dot.
    void addUncoveredCells()
    {
        const auto& theme = Theme::instance();
        for (const int cell : m_subdividedCells)
            addBody({cell},
                    {.fill = theme.border(), .isFaded = fadesUnrelated() && !m_highlightedCells.contains(cell)});
        addBody(m_highlightedCells, {.fill = Theme::blend(theme.canvas(), theme.accent(), 0.3F)});
        for (const int cell : Bitset::filled(m_grid.shape.midplaneCount()) - (m_coveredCells & m_shownCells)) {
            if (m_grid.nodeAt(cell) != Bitset::none)
                m_scene.pieces.push_back({.box = {m_grid.shape.coordinateOf(cell)},
                                          .fill = theme.colourOf(NodeState::Idle),
                                          .isDot = true,
                                          .isFaded = fadesUnrelated() || !m_shownCells.contains(cell)});
        }
    }

    void addFrames()
    {
        using enum TorusScene::Frame::Kind;
        const auto& highlight = m_source.highlight;
        const auto add = [&](const Places& places, TorusScene::Frame::Kind kind) {
            for (const auto& box : m_scene.boxesOf(places, m_grid))
                m_scene.frames.push_back({box, kind});
        };
        add({m_grid.nodesIn(m_grid.shape.passthroughs(m_highlightedCells, highlight.cables))}, Passthrough);
        const Places blocked{highlight.blockedNodes};
        add(highlight.places.computeNodes.empty() ? blocked : blocked & highlight.places, Blocked);
        add(highlight.places, highlight.isBlockOrStartedJob ? Existing : Planned);
        add({highlight.nodesReservedLater}, ReservedLater);
    }

    const TorusSceneSource& m_source;
    const TorusGrid& m_grid;
    Bitset m_shownCells;
    Bitset m_highlightedCells;
    Bitset m_coveredCells;
    Bitset m_subdividedCells;
    TorusScene m_scene;
};

} // namespace

std::vector<TorusBox> TorusScene::boxesOf(const Places& places, const TorusGrid& grid) const
{
    const auto shownCells = cellsInSlice(slice, grid.shape);
    auto boxes = toroid::boxesOf(grid.cellsOf(places.wholeNodes()) & shownCells, grid.shape);
    std::ranges::copy(partBoxesOf(places.computeNodes, shownCells, grid), std::back_inserter(boxes));
    return boxes;
}

TorusScene buildScene(const TorusSceneSource& source, const TorusGrid& grid)
{
    return SceneBuilder(source, grid).build();
}

} // namespace toroid
