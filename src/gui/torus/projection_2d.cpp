// SPDX-License-Identifier: GPL-3.0-only
#include "gui/torus/projection_2d.h"

#include <algorithm>

namespace toroid {
namespace {

// These are in pixels. Each lattice has its Y labels on the left, and each grid a caption above and Z labels below.
constexpr qreal gridGap = 10;
constexpr qreal yLabelWidth = 20;
constexpr qreal captionHeight = 17;
constexpr qreal zLabelHeight = 17;
constexpr qreal maxCellHeight = 300;
constexpr qreal minWidthForFullCaption = 90;

/// The limits of a cell's width divided by its height. Wide cells are allowed because labels are wide.
constexpr qreal maxCellAspect = 1.7;
constexpr qreal minCellAspect = 0.8;
/// If cells would be lower than this many pixels, the strips that name faults are left out to make room.
constexpr qreal minLabelledCellHeight = 15;

} // namespace

Projection2D::Projection2D(TorusModel& torus, QObject* parent)
    : TorusProjection(torus, parent)
{
    layOut();
}

Projection2D::Arrangement Projection2D::arrangementFor(int gridsPerRow, qreal stripHeight) const
{
    const auto& size = shape().size;
    const int rows = (latticeCount() * size[dimensionX] + gridsPerRow - 1) / gridsPerRow;
    const int latticesPerRow = (gridsPerRow + size[dimensionX] - 1) / size[dimensionX];
    const QSizeF margins(latticesPerRow * yLabelWidth + (gridsPerRow + 1) * gridGap,
                         rows * (stripHeight + captionHeight + zLabelHeight));
    const QSize cellCount(gridsPerRow * size[dimensionZ], rows * size[dimensionY]);
    const qreal width = std::max(1.0, (viewSize().width() - margins.width()) / cellCount.width());
    const qreal height = std::clamp((viewSize().height() - margins.height()) / cellCount.height(), 1.0, maxCellHeight);
    const QSizeF cell(std::min(width, maxCellAspect * height), std::min(height, width / minCellAspect));
    const QPointF pictureSize(margins.width() + cell.width() * cellCount.width(),
                              margins.height() + cell.height() * cellCount.height());
    return {gridsPerRow, stripHeight, cell, viewCentre() - pictureSize / 2};
}

void Projection2D::layOut()
{
    const auto bestArrangement = [this](qreal stripHeight) {
        const auto area = [](const Arrangement& arrangement) {
            return arrangement.cell.width() * arrangement.cell.height();
        };
        const int gridsPerLattice = shape().size[dimensionX];
        // A lattice may be broken across rows only if no other lattice is shown.
        const int step = latticeCount() == 1 ? 1 : gridsPerLattice;
        auto best = arrangementFor(step, stripHeight);
        for (int gridsPerRow = 2 * step; gridsPerRow <= latticeCount() * gridsPerLattice; gridsPerRow += step) {
            if (const auto other = arrangementFor(gridsPerRow, stripHeight); area(other) > area(best))
                best = other;
        }
        return best;
    };
    m_arrangement = bestArrangement(torus()->scene().markers.empty() ? 0 : faultStripHeight);
    if (m_arrangement.cell.height() < minLabelledCellHeight)
        m_arrangement = bestArrangement(0);
}

QRectF Projection2D::gridRect(int a, int x) const
{
    const auto& size = shape().size;
    const auto& [gridsPerRow, stripHeight, cell, origin] = m_arrangement;
    const int grid = (a - firstLattice()) * size[dimensionX] + x;
    const int column = grid % gridsPerRow;
    const int row = grid / gridsPerRow;
    const int latticesUpToHere = column / size[dimensionX] + 1;
    const QSizeF gridSize(cell.width() * size[dimensionZ], cell.height() * size[dimensionY]);
    const QPointF corner(gridGap + latticesUpToHere * yLabelWidth + column * (gridSize.width() + gridGap),
                         (row + 1) * (stripHeight + captionHeight) + row * (gridSize.height() + zLabelHeight));
    return zoomed(QRectF(origin + corner, gridSize));
}

/// Y increases upwards, as in the 3D view.
QRectF Projection2D::cellsRect(const TorusBox& box, int x) const
{
    const auto grid = gridRect(box.low[dimensionA], x);
    const auto cell = m_arrangement.cell * zoom();
    return {grid.left() + box.low[dimensionZ] * cell.width(),
            grid.bottom() - (box.low[dimensionY] + box.extent[dimensionY]) * cell.height(),
            box.extent[dimensionZ] * cell.width(), box.extent[dimensionY] * cell.height()};
}

QList<QRectF> Projection2D::rectsOf(const TorusBox& box) const
{
    QList<QRectF> rects;
    const qreal inset = std::min(3.0, cellSize() * 0.045) + cellSize() * 0.1 * explosion();
    for (int x = box.low[dimensionX];
         x < box.low[dimensionX] + box.extent[dimensionX] && showsLattice(box.low[dimensionA]); ++x) {
        const auto whole = cellsRect(box, x).adjusted(inset, inset, -inset, -inset);
        rects.append({whole.left() + box.part.left() * whole.width(), whole.top() + box.part.top() * whole.height(),
                      box.part.width() * whole.width(), box.part.height() * whole.height()});
    }
    return rects;
}

QList<QPolygonF> Projection2D::facesOf(const TorusBox& box) const
{
    QList<QPolygonF> faces;
    for (const auto& rect : rectsOf(box))
        faces.append(rect);
    return faces;
}

std::vector<TorusProjection::LabelRoom> Projection2D::labelRooms() const
{
    std::vector<LabelRoom> rooms;
    for (const auto& piece : torus()->scene().pieces) {
        for (const auto& rect : piece.isDot ? QList<QRectF>() : rectsOf(piece.box))
            rooms.push_back({&piece, rect});
    }
    return rooms;
}

QRectF Projection2D::faultStripOf(int a, int x) const
{
    const int firstInRow = x - x % m_arrangement.gridsPerRow;
    const auto first = gridRect(a, firstInRow);
    const auto last = gridRect(a, std::min(shape().size[dimensionX], firstInRow + m_arrangement.gridsPerRow) - 1);
    return {first.left(), first.top() - captionHeight - m_arrangement.stripHeight, last.right() - first.left(),
            m_arrangement.stripHeight};
}

qreal Projection2D::cellSize() const
{
    return zoom() * std::min(m_arrangement.cell.width(), m_arrangement.cell.height());
}

QPointF Projection2D::centreOf(int midplane) const
{
    const auto coordinate = shape().coordinateOf(midplane);
    return cellsRect({coordinate}, coordinate[dimensionX]).center();
}

int Projection2D::midplaneAt(QPointF point) const
{
    for (int midplane = 0; midplane < torus()->cellCount(); ++midplane) {
        const auto coordinate = shape().coordinateOf(midplane);
        if (isInSlice(midplane) && cellsRect({coordinate}, coordinate[dimensionX]).contains(point))
            return midplane;
    }
    return -1;
}

void Projection2D::addGridLabels(int a, int x, std::vector<AxisLabel>& labels) const
{
    const auto& size = shape().size;
    const auto grid = gridRect(a, x);
    const qreal captionY = grid.top() - captionHeight / 2;
    const qreal zLabelY = grid.bottom() + zLabelHeight / 2 - 1;
    const qreal yLabelX = grid.left() - yLabelWidth / 2;
    auto caption = (torus()->planeName(dimensionA, a) + "   " + torus()->planeName(dimensionX, x)).trimmed();
    if (grid.width() < minWidthForFullCaption)
        caption = caption.remove(" = ").simplified();
    labels.push_back({caption, {grid.center().x(), captionY}, true});

    // Where the cells are too small for all the numbers, only the first and the last are numbered.
    const auto isNumbered = [&](int position, int length) {
        return cellSize() >= 10 || position % std::max(1, length - 1) == 0;
    };
    for (int z = 0; z < size[dimensionZ]; ++z) {
        if (isNumbered(z, size[dimensionZ]))
            labels.push_back({torus()->positionName(z), {cellsRect({{a, x, 0, z}}, x).center().x(), zLabelY}});
    }
    const bool isLeftmostGrid = x % m_arrangement.gridsPerRow == 0;
    if (!isLeftmostGrid)
        return;
    labels.push_back({TorusModel::axisName(dimensionY), {yLabelX, captionY}, true});
    labels.push_back({TorusModel::axisName(dimensionZ), {grid.left() - 3, zLabelY}, true});
    for (int y = 0; y < size[dimensionY]; ++y) {
        if (isNumbered(y, size[dimensionY]))
            labels.push_back({torus()->positionName(y), {yLabelX, cellsRect({{a, x, y, 0}}, x).center().y()}});
    }
}

std::vector<TorusProjection::AxisLabel> Projection2D::axisLabels() const
{
    std::vector<AxisLabel> labels;
    for (int a = firstLattice(); showsLattice(a); ++a) {
        for (int x = 0; x < shape().size[dimensionX]; ++x)
            addGridLabels(a, x, labels);
    }
    return labels;
}

} // namespace toroid
