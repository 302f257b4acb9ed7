// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/layouts/tree_geometry.h"

#include "layouts/layout_shape.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace toroid {
namespace {

constexpr double minColumnGap = 26;
constexpr double maxColumnGap = 90;
/// A grid that is its parent's only child needs no room for a curved edge, so it moves this close. It doesn't in a tree
/// with shared edges, which need the room.
constexpr double gapBeforeOnlyGrid = 14;
constexpr double minGridWidth = 110;
constexpr double preferredGridWidth = 190;
/// Room for the count beside a folded branch, and for the arcs of links.
constexpr double roomAfterBox = 56;

void sortUniqueEdges(std::vector<TreeGeometry::Edge>& edges)
{
    std::ranges::sort(edges);
    edges.erase(std::ranges::unique(edges).begin(), edges.end());
}

} // namespace

TreeZoom TreeZoom::at(int level, double leafWidth)
{
    // The height of a row and the side of a cell, for each level up to the smallest legible one.
    constexpr std::array<std::pair<double, double>, smallestLegible + 1> sizes{
        {{30, 24}, {34, 24}, {40, 22}, {36, 16}, {32, 12}, {29, 10}, {24, 8}, {19, 6}, {15, 4}, {13, 3}}};
    const auto [rowHeight, side] = sizes[std::min(level, smallestLegible)];
    if (level <= labelledCells)
        return {rowHeight, {leafWidth + 2, side}};
    const double scale = std::pow(0.5, std::max(level - smallestLegible, 0));
    return {rowHeight * scale, {side, side * scale}};
}

TreeGeometry::TreeGeometry(Layout layout, Options options)
    : m_layout(std::move(layout))
    , m_options(std::move(options))
    , m_zoom(TreeZoom::at(m_options.zoomLevel, m_options.leafWidth))
    , m_places(m_layout.entities().size())
{
    placeColumns();
    m_roots = addBoxes(none, m_layout.roots());
    sortUniqueEdges(m_sharedEdges);
    addLinks();
    m_size.setHeight(placeRows(m_roots, margin) + margin);
}

void TreeGeometry::placeColumns()
{
    const auto& widths = m_options.branchWidths;
    const double spareWidth = m_options.viewWidth - 2 * margin - std::reduce(widths.begin(), widths.end())
                              - (zoomLevel() == TreeZoom::leafBoxes ? m_options.leafWidth : preferredGridWidth);
    const int gapCount = m_layout.depth() - (zoomLevel() == TreeZoom::leafBoxes ? 0 : 1);
    const double gap = std::floor(std::clamp(spareWidth / std::max(gapCount, 1), minColumnGap, maxColumnGap));
    m_columnLefts = {margin};
    for (const double width : widths)
        m_columnLefts.push_back(m_columnLefts.back() + width + gap);
}

int TreeGeometry::addBox(int parent, int entity)
{
    const int level = m_layout.shape().places[entity].depth;
    const bool isLeaf = m_layout.entities()[entity].children.empty();
    m_places[entity].box = static_cast<int>(m_boxes.size());
    m_boxes.push_back({.entity = entity,
                       .parent = parent,
                       .level = level,
                       .left = m_columnLefts[level],
                       .width = isLeaf ? m_options.leafWidth : m_options.branchWidths[level]});
    return m_places[entity].box;
}

void TreeGeometry::addSharedEdge(int parent, int entity)
{
    if (const Edge edge(parent, m_places[entity].box); m_sharedEdges.empty() || m_sharedEdges.back() != edge)
        m_sharedEdges.push_back(edge);
}

std::vector<int> TreeGeometry::addBoxes(int parent, const std::vector<int>& entities)
{
    std::vector<int> boxes;
    std::map<std::vector<int>, int> gridByParents;
    for (const int entity : entities) {
        if (m_options.hidden.contains(entity))
            continue;
        const auto& children = m_layout.entities()[entity].children;
        if (m_places[entity].box != none) {
            addSharedEdge(parent, entity);
        } else if (children.empty() && parent != none && zoomLevel() != TreeZoom::leafBoxes) {
            const auto [grid, isNew] = gridByParents.try_emplace(m_layout.parentsOf(entity));
            if (isNew)
                boxes.push_back(grid->second = addBox(parent, entity));
            auto& cells = m_boxes[grid->second].cells;
            m_places[entity] = {grid->second, static_cast<int>(cells.size())};
            cells.push_back(entity);
        } else {
            boxes.push_back(addBox(parent, entity));
            auto childBoxes =
                m_options.unfolded.contains(entity) ? addBoxes(boxes.back(), children) : std::vector<int>();
            m_boxes[boxes.back()].children = std::move(childBoxes);
        }
    }
    return boxes;
}

void TreeGeometry::addLinks()
{
    for (int entity = 0; entity < std::ssize(m_places); ++entity) {
        for (const int target : m_layout.entities()[entity].links) {
            if (m_options.hidden.contains(entity) || m_options.hidden.contains(target))
                continue;
            const int from = nearestPlaced(entity);
            const int to = nearestPlaced(target);
            if (from != to && from != none && to != none)
                m_links.emplace_back(std::min(from, to), std::max(from, to));
        }
    }
    sortUniqueEdges(m_links);
}

int TreeGeometry::placedCount() const
{
    return static_cast<int>(std::ranges::count_if(m_places, [](Place place) { return place.box != none; }));
}

int TreeGeometry::nearestPlaced(int entity) const
{
    while (m_places[entity].box == none) {
        const auto& parents = m_layout.parentsOf(entity);
        if (parents.empty())
            return none;
        const auto placed = std::ranges::find_if(parents, [&](int parent) { return m_places[parent].box != none; });
        entity = placed != parents.end() ? *placed : parents.front();
    }
    return entity;
}

bool TreeGeometry::arePeers(const Box& one, const Box& other) const
{
    return !one.children.empty() && other.level == one.level && m_options.unfolded.contains(other.entity)
           && m_layout.entities()[one.entity].children == m_layout.entities()[other.entity].children;
}

bool TreeGeometry::hasTwoLines(const Box& box) const
{
    return m_options.twoLineBranches.contains(box.entity) && !m_layout.entities()[box.entity].children.empty();
}

double TreeGeometry::rowHeightOf(const Box& box) const
{
    return std::max(m_zoom.rowHeight,
                    zoomLevel() <= TreeZoom::smallestLegible && hasTwoLines(box) ? twoLineBoxHeight + 3 : 0);
}

double TreeGeometry::placeGrid(Box& grid, double top)
{
    if (m_boxes[grid.parent].children.size() == 1 && m_sharedEdges.empty())
        grid.left = m_boxes[grid.parent].left + m_boxes[grid.parent].width + gapBeforeOnlyGrid;
    const double room = std::max(m_options.viewWidth - grid.left - 2 * margin, minGridWidth);
    const auto count = static_cast<double>(grid.cells.size());
    const double rows = std::ceil(count / std::max(std::floor(room / m_zoom.cell.width()), 1.0));
    grid.gridColumns = static_cast<int>(std::ceil(count / rows));
    grid.width = grid.gridColumns * m_zoom.cell.width();
    return top + std::max(m_zoom.rowHeight, rows * m_zoom.cell.height() + std::min(m_zoom.rowHeight / 4, 6.0));
}

double TreeGeometry::placeRows(const std::vector<int>& siblings, double top)
{
    for (std::size_t first = 0, end = 1; first < siblings.size(); first = end++) {
        auto& box = m_boxes[siblings[first]];
        while (end < siblings.size() && arePeers(box, m_boxes[siblings[end]]))
            ++end;
        const auto peerCount = static_cast<int>(end - first);
        const double contentHeight = (box.isGrid() ? placeGrid(box, top) : placeRows(box.children, top)) - top;
        const double height = std::max(contentHeight, peerCount * rowHeightOf(box));
        if (height > contentHeight)
            moveDown(box.children, (height - contentHeight) / 2);
        for (int index = 0; index < peerCount; ++index) {
            auto& peer = m_boxes[siblings[first + index]];
            peer.top = top;
            peer.height = height;
            peer.peerIndex = index;
            peer.peerCount = peerCount;
        }
        const bool isFolded =
            !box.isGrid() && box.children.empty() && !m_layout.entities()[box.entity].children.empty();
        m_size.setWidth(std::max(m_size.width(), box.left + box.width + (isFolded ? roomAfterBox : margin)));
        top += height;
    }
    return top;
}

void TreeGeometry::moveDown(const std::vector<int>& siblings, double distance)
{
    for (const int sibling : siblings) {
        m_boxes[sibling].top += distance;
        moveDown(m_boxes[sibling].children, distance);
    }
}

std::vector<int> TreeGeometry::boxesIn(const QRectF& view) const
{
    std::vector<int> found;
    collectBoxes(m_roots, view, found);
    return found;
}

void TreeGeometry::collectBoxes(const std::vector<int>& siblings, const QRectF& view, std::vector<int>& found) const
{
    const auto firstEndingBelow = [&](std::vector<int>::const_iterator from, double y) {
        return std::partition_point(from, siblings.end(),
                                    [&](int index) { return m_boxes[index].top + m_boxes[index].height <= y; });
    };
    for (auto next = firstEndingBelow(siblings.begin(), view.top());
         next != siblings.end() && m_boxes[*next].top < view.bottom();) {
        const auto& box = m_boxes[*next];
        found.push_back(*next++);
        if (box.left < view.right())
            collectBoxes(box.children, view, found);
        if (box.height < 1)
            next = firstEndingBelow(next, std::floor(box.top + box.height) + 1);
    }
}

QRectF TreeGeometry::areaOf(const Box& box, const QRectF& view) const
{
    if (box.isGrid()) {
        const double height = std::ceil(static_cast<double>(box.cells.size()) / box.gridColumns) * m_zoom.cell.height();
        return {box.left, std::round(box.top + (box.height - height) / 2), box.width, height};
    }
    const double tallest = hasTwoLines(box) ? twoLineBoxHeight : maxBoxHeight;
    const double pitch = std::min(box.height / box.peerCount, 2 * tallest);
    const double height = std::floor(std::clamp(pitch - (pitch > 16 ? 3 : 1), 1.0, tallest));
    const double halfHeightOfPeers = pitch * box.peerCount / 2;
    const double visibleCentre = (std::max(box.top, view.top()) + std::min(box.top + box.height, view.bottom())) / 2;
    const double centre =
        std::max(box.top + halfHeightOfPeers, std::min(visibleCentre, box.top + box.height - halfHeightOfPeers));
    return {box.left, std::round(centre - halfHeightOfPeers + (box.peerIndex + 0.5) * pitch - height / 2), box.width,
            height};
}

QRectF TreeGeometry::areaOfCell(const Box& grid, int cell) const
{
    const auto [row, column] = std::div(cell, grid.gridColumns);
    return {areaOf(grid, {}).topLeft() + QPointF(column * m_zoom.cell.width(), row * m_zoom.cell.height()),
            m_zoom.cell};
}

QRectF TreeGeometry::areaOfEntity(int entity, const QRectF& view) const
{
    const auto [box, cell] = entity != none ? m_places[entity] : Place();
    if (box == none)
        return {};
    return cell != none ? areaOfCell(m_boxes[box], cell) : areaOf(m_boxes[box], view);
}

int TreeGeometry::entityAt(QPointF point, const QRectF& view, double reach) const
{
    for (const int index : boxesIn({view.left(), point.y() - 1, view.width(), 2})) {
        const auto& box = m_boxes[index];
        const auto area = areaOf(box, view);
        if (!area.adjusted(0, 0, box.isGrid() ? 0 : reach, 0).contains(point))
            continue;
        if (!box.isGrid())
            return box.entity;
        const auto row = static_cast<int>((point.y() - area.top()) / m_zoom.cell.height());
        const auto column = static_cast<int>((point.x() - area.left()) / m_zoom.cell.width());
        const int cell = row * box.gridColumns + column;
        return column < box.gridColumns && cell < std::ssize(box.cells) ? box.cells[cell] : none;
    }
    return none;
}

int TreeGeometry::verticalNeighbourOf(int entity, int direction) const
{
    const auto [index, cell] = m_places[entity];
    if (index == none)
        return none;
    const auto& box = m_boxes[index];
    const auto lastCellOf = [](const Box& grid) { return static_cast<int>(grid.cells.size()) - 1; };
    if (box.isGrid()) {
        const int row = cell / box.gridColumns + direction;
        if (row >= 0 && row <= lastCellOf(box) / box.gridColumns)
            return box.cells[std::min(cell + direction * box.gridColumns, lastCellOf(box))];
    }
    // Boxes are numbered from the top down.
    for (int next = index + direction; next >= 0 && next < std::ssize(m_boxes); next += direction) {
        const auto& other = m_boxes[next];
        if (other.level != box.level)
            continue;
        if (!other.isGrid())
            return other.entity;
        const int column = box.isGrid() ? std::min(cell % box.gridColumns, other.gridColumns - 1) : 0;
        const int row = direction > 0 ? 0 : lastCellOf(other) / other.gridColumns;
        return other.cells[std::min(row * other.gridColumns + column, lastCellOf(other))];
    }
    return none;
}

} // namespace toroid
