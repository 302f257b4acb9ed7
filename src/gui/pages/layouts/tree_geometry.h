// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/bitset.h"
#include "layouts/layout.h"

#include <QRectF>

namespace toroid {

/// The sizes at one zoom level. Zooming leaves the columns and the text as they are, so that the upper branches stay
/// readable however many rows are squeezed in below them.
struct TreeZoom {
    /// Zoom levels, from the closest. At `leafBoxes`, each leaf is a box of its own. At `labelledCells`, it is a
    /// labelled cell of a grid. Beyond that, it is a plain cell that shrinks with each level.
    static constexpr int leafBoxes = 0;
    static constexpr int labelledCells = 1;
    static constexpr int comfortable = 6;
    static constexpr int smallestLegible = 9;
    static constexpr int farthest = 24;

    double rowHeight = 0;
    QSizeF cell;

    static TreeZoom at(int level, double leafWidth);
};

/// Places the unfolded part of a layout as a tree that grows from left to right, with one column for each level.
///
/// A box's rows are the vertical range that it and its descendants take. Each entity appears once, in the rows of its
/// first unfolded parent. Leaves that have the same parents share one box, as the cells of a grid.
class TreeGeometry {
public:
    static constexpr int none = -1;
    static constexpr double margin = 6;
    static constexpr double maxBoxHeight = 24;
    static constexpr double twoLineBoxHeight = 32;
    /// Below this height, a box is a plain bar and its edge a plain line.
    static constexpr double minDetailedHeight = 7;

    struct Options {
        Bitset unfolded;
        /// The entities that the search leaves out.
        Bitset hidden;
        /// The branches that need room for a second line of text.
        Bitset twoLineBranches;
        /// The width of the branches' boxes on each level.
        std::vector<double> branchWidths;
        double leafWidth = 0;
        double viewWidth = 0;
        int zoomLevel = TreeZoom::comfortable;
    };

    struct Box {
        /// For a grid, this is its first leaf.
        int entity = none;
        /// The box in whose rows this one lies, or `none` for a root.
        int parent = none;
        /// The entity's depth in the layout, which is its column. It is unrelated to the zoom level.
        int level = 0;
        double left = 0;
        double width = 0;
        /// The box's rows. areaOf() gives the smaller rectangle that is painted.
        double top = 0;
        double height = 0;
        /// Peers are adjacent siblings that have the same children, as the spine switches of a fat tree do. They share
        /// their rows.
        int peerIndex = 0;
        int peerCount = 1;
        std::vector<int> children;
        /// The leaves of a grid, row by row.
        std::vector<int> cells;
        int gridColumns = 1;

        [[nodiscard]] bool isGrid() const { return !cells.empty(); }
    };

    /// An entity's index in boxes(), and its cell if that box is a grid. An entity that isn't drawn has neither.
    struct Place {
        int box = none;
        int cell = none;
    };

    /// The indexes of a parent box and a child box or, in links(), of two entities.
    using Edge = std::pair<int, int>;

    TreeGeometry() = default;
    TreeGeometry(Layout layout, Options options);

    [[nodiscard]] QSizeF size() const { return m_size; }
    [[nodiscard]] int zoomLevel() const { return m_options.zoomLevel; }
    [[nodiscard]] const TreeZoom& zoom() const { return m_zoom; }
    [[nodiscard]] const std::vector<Box>& boxes() const { return m_boxes; }
    /// The extra edges of children that have several parents: one from each parent but the first.
    [[nodiscard]] const std::vector<Edge>& sharedEdges() const { return m_sharedEdges; }
    /// Each link once. One that ends inside a folded branch ends at that branch.
    [[nodiscard]] const std::vector<Edge>& links() const { return m_links; }

    [[nodiscard]] int placedCount() const;
    [[nodiscard]] Place placeOf(int entity) const { return m_places[entity]; }
    /// Returns the entity itself if it has a place, or else the nearest ancestor that has one, or `none`.
    [[nodiscard]] int nearestPlaced(int entity) const;

    /// Returns the boxes whose rows the view shows, parents first. Where several boxes fall on the same line of pixels,
    /// only one is returned, so the cost depends on the view's size and not on the layout's.
    [[nodiscard]] std::vector<int> boxesIn(const QRectF& view) const;
    /// A branch is centred on the visible part of its rows, so it stays in sight while its descendants scroll.
    [[nodiscard]] QRectF areaOf(const Box& box, const QRectF& view) const;
    [[nodiscard]] QRectF areaOfCell(const Box& grid, int cell) const;
    /// Returns an empty rectangle if the entity has no place.
    [[nodiscard]] QRectF areaOfEntity(int entity, const QRectF& view) const;
    /// A point up to `reach` pixels to the right of a box still hits it, because the fold handle sticks out there.
    [[nodiscard]] int entityAt(QPointF point, const QRectF& view, double reach = 0) const;
    /// Returns the entity above (-1) or below (+1) in the same column, or `none`.
    [[nodiscard]] int verticalNeighbourOf(int entity, int direction) const;

private:
    void placeColumns();
    [[nodiscard]] std::vector<int> addBoxes(int parent, const std::vector<int>& entities);
    int addBox(int parent, int entity);
    void addSharedEdge(int parent, int entity);
    void addLinks();
    /// placeRows() and placeGrid() return the y coordinate below what they have placed.
    double placeRows(const std::vector<int>& siblings, double top);
    double placeGrid(Box& grid, double top);
    void moveDown(const std::vector<int>& siblings, double distance);
    [[nodiscard]] bool arePeers(const Box& one, const Box& other) const;
    [[nodiscard]] bool hasTwoLines(const Box& box) const;
    [[nodiscard]] double rowHeightOf(const Box& box) const;
    void collectBoxes(const std::vector<int>& siblings, const QRectF& view, std::vector<int>& found) const;

    Layout m_layout;
    Options m_options;
    TreeZoom m_zoom;
    std::vector<double> m_columnLefts;
    std::vector<Box> m_boxes;
    std::vector<int> m_roots;
    std::vector<Place> m_places;
    std::vector<Edge> m_sharedEdges;
    std::vector<Edge> m_links;
    QSizeF m_size{0, 0};
};

} // namespace toroid
