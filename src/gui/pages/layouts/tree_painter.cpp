// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/layouts/tree_painter.h"

#include "gui/kit/picture.h"
#include "gui/pages/layouts/tree_labels.h"
#include "gui/pages/layouts/tree_line_painter.h"
#include "gui/session/theme.h"
#include "gui/session/wording.h"

#include <QPainter>
#include <QPainterPath>

#include <cmath>

namespace toroid {
namespace {

constexpr double minLabelledHeight = 12;

} // namespace

TreePainter::TreePainter(QPainter& painter, const LayoutTree& tree, const TreeGeometry& geometry, const QRectF& view)
    : m_painter(painter)
    , m_tree(tree)
    , m_content(tree.content())
    , m_geometry(geometry)
    , m_view(view)
    , m_font(TreeLabels::font())
    , m_boldFont(TreeLabels::font(QFont::Bold))
    , m_smallFont(smallFont())
{
}

void TreePainter::paint(const VisibleTree& visible)
{
    TreeLinePainter lines(m_painter, m_tree, m_geometry, m_view);
    lines.paintEdges(visible.edges);
    for (const int index : visible.boxes) {
        if (const auto& box = m_geometry.boxes()[index]; box.isGrid())
            paintGrid(box);
        else
            paintBox(box);
    }
    lines.paintLinks(visible.links);
    paintCurrent();
}

QColor TreePainter::faded(const QColor& colour, int entity) const
{
    return m_tree.isDimmed(entity) ? Theme::blend(colour, Theme::instance().surface(), 0.68F) : colour;
}

void TreePainter::paintBox(const Box& box)
{
    const auto& theme = Theme::instance();
    const int entity = box.entity;
    const auto area = m_geometry.areaOf(box, m_view);
    if (m_content.layout().entities()[entity].children.empty()) {
        paintLabelledLeaf(entity, area);
        return;
    }
    if (area.height() < TreeGeometry::minDetailedHeight) {
        m_painter.setRenderHint(QPainter::Antialiasing, false);
        m_painter.fillRect(area, theme.raised());
        paintBar(entity, area);
        return;
    }
    const bool isHighlighted = m_tree.isOnMarkedPath(entity);
    m_painter.setRenderHint(QPainter::Antialiasing);
    m_painter.setPen(isHighlighted ? theme.text() : theme.border());
    m_painter.setBrush(faded(theme.raised(), entity));
    m_painter.drawRoundedRect(area.adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);

    m_painter.setRenderHint(QPainter::Antialiasing, false);
    const bool hasTwoLines = area.height() > TreeGeometry::maxBoxHeight;
    const bool hasBarUnderLabel = area.height() >= 20 && !hasTwoLines;
    if (hasBarUnderLabel) {
        paintBar(entity, {area.left() + 3, area.bottom() - 5, area.width() - 6, 3});
    } else if (!hasTwoLines) {
        // A thin box has no room under its label, so the bar lies faintly behind it.
        m_painter.setOpacity(area.height() < minLabelledHeight ? 1 : 0.3);
        paintBar(entity, area.adjusted(1, 1, -1, -1));
        m_painter.setOpacity(1);
    }
    if (area.height() < minLabelledHeight)
        return;
    const auto ink = m_tree.isDimmed(entity) ? theme.mutedText() : theme.text();
    paintLabel(entity, area.adjusted(0, 0, -TreeLabels::handleRadius / 2, hasBarUnderLabel ? -4 : 0), ink);
    paintHandle(entity, area);
}

/// For a numeric key, the bar's length compares the branch with the largest in its column. For a key that holds text,
/// the bar is divided by how many leaves each category has.
void TreePainter::paintBar(int entity, const QRectF& area)
{
    const auto& colouring = m_content.colouring();
    if (colouring.isNumeric()) {
        m_painter.fillRect(
            QRectF(area.topLeft(), QSizeF(area.width() * m_content.shareOfLargest(entity), area.height())),
            faded(colouring.colourOf(entity), entity));
        return;
    }
    double left = area.left();
    const auto& counts = colouring.leavesByCategory(entity);
    for (int category = 0; category < std::ssize(counts); ++category) {
        if (counts[category] == 0)
            continue;
        const double width = area.width() * counts[category] / colouring.leafCountOf(entity);
        m_painter.fillRect(QRectF(left, area.top(), std::max(width, 1.0), area.height()),
                           faded(colouring.colourOfCategory(category), entity));
        left += width;
    }
}

void TreePainter::paintLabel(int entity, const QRectF& area, const QColor& ink)
{
    const auto change = m_tree.changeOf(entity);
    const bool isLargest = m_tree.preview() == nullptr && m_content.isLargest(entity);
    const bool hasTwoLines = area.height() > TreeGeometry::maxBoxHeight;
    auto font = isLargest || m_tree.isMatch(entity) ? m_boldFont : m_font;
    if (area.height() < 15)
        font.setPointSizeF(m_smallFont.pointSizeF());
    m_painter.setFont(font);
    m_painter.setPen(ink);
    const auto metrics = m_painter.fontMetrics();
    auto line = area.adjusted(TreeLabels::padding, hasTwoLines ? 1 : 0, -TreeLabels::padding,
                              hasTwoLines ? -area.height() / 2 : 0);
    const auto drawText = [&](const QString& text, Qt::Alignment alignment) {
        m_painter.drawText(line, static_cast<int>(alignment | Qt::AlignVCenter) | Qt::TextSingleLine | Qt::TextDontClip,
                           text);
    };
    if (isLargest) {
        const QPointF triangleCorner(line.left(), line.center().y() + 3);
        m_painter.setRenderHint(QPainter::Antialiasing);
        QPainterPath triangle;
        triangle.addPolygon(
            QPolygonF({triangleCorner, triangleCorner + QPointF(8, 0), triangleCorner + QPointF(4, -7)}));
        m_painter.fillPath(triangle, ink);
        line.setLeft(line.left() + TreeLabels::triangleWidth);
    }
    const auto value =
        metrics.elidedText(change.isEmpty() ? m_content.colouring().labelOf(entity) : change, Qt::ElideRight,
                           static_cast<int>(line.width() * (hasTwoLines ? 1 : 0.72)) + 1);
    const int nameRoom = static_cast<int>(line.width()) - (hasTwoLines ? 0 : metrics.horizontalAdvance(value) + 2);
    drawText(metrics.elidedText(toQString(m_content.layout().entities()[entity].name), Qt::ElideMiddle, nameRoom),
             Qt::AlignLeft);
    if (hasTwoLines) {
        line.translate(0, line.height() - 1);
        m_painter.setFont(m_boldFont);
    }
    drawText(value, hasTwoLines ? Qt::AlignLeft : Qt::AlignRight);
}

void TreePainter::paintHandle(int entity, const QRectF& area)
{
    const auto& theme = Theme::instance();
    const bool isFolded = !m_tree.unfolded().contains(entity);
    const QPointF centre(area.right() + 0.5, std::floor(area.center().y()) + 0.5);
    const double radius = std::min(TreeLabels::handleRadius - 1, area.height() / 2 - 2);
    m_painter.setRenderHint(QPainter::Antialiasing);
    m_painter.setPen(faded(theme.mutedText(), entity));
    m_painter.setBrush(theme.surface());
    m_painter.drawEllipse(centre, radius, radius);
    m_painter.drawLine(centre - QPointF(2, 0), centre + QPointF(2, 0));
    if (!isFolded)
        return;
    m_painter.drawLine(centre - QPointF(0, 2), centre + QPointF(0, 2));
    m_painter.setFont(m_smallFont);
    m_painter.drawText(QRectF(centre.x() + TreeLabels::handleRadius + 3, area.top(), 0, area.height()),
                       Qt::AlignVCenter | Qt::TextDontClip, Wording::number(m_content.colouring().leafCountOf(entity)));
}

void TreePainter::paintGrid(const Box& grid)
{
    const auto area = m_geometry.areaOf(grid, m_view);
    const auto cell = m_geometry.zoom().cell;
    const auto cellCount = static_cast<int>(grid.cells.size());
    // Where several rows of cells fall on the same line of pixels, only one is painted.
    const int rowStep = std::max(1, static_cast<int>(1 / cell.height()));
    m_painter.setRenderHint(QPainter::Antialiasing, false);
    for (int row = std::max(0, static_cast<int>((m_view.top() - area.top()) / cell.height()));
         row * grid.gridColumns < cellCount && area.top() + row * cell.height() < m_view.bottom(); row += rowStep) {
        const int first = row * grid.gridColumns;
        for (int column = 0; column < grid.gridColumns && first + column < cellCount; ++column) {
            paintCell(grid.cells[first + column], {area.left() + column * cell.width(),
                                                   area.top() + row * cell.height(), cell.width(), cell.height()});
        }
    }
}

void TreePainter::paintLabelledLeaf(int entity, const QRectF& area)
{
    const auto fill = faded(m_content.colouring().colourOf(entity), entity);
    m_painter.setRenderHint(QPainter::Antialiasing);
    m_painter.setPen(m_tree.marked().contains(entity) ? QPen(Theme::instance().text(), 2) : Qt::NoPen);
    m_painter.setBrush(fill);
    m_painter.drawRoundedRect(area, 4, 4);
    if (area.height() >= minLabelledHeight)
        paintLabel(entity, area, Theme::textColourOn(fill));
}

/// `area` includes the gap to the next cells.
void TreePainter::paintCell(int entity, const QRectF& area)
{
    if (m_geometry.zoomLevel() <= TreeZoom::labelledCells) {
        paintLabelledLeaf(entity, area.adjusted(0, 0, -2, -2));
        return;
    }
    const auto fill = faded(m_content.colouring().colourOf(entity), entity);
    const double gap = area.height() < 4 ? 0 : area.height() < 16 ? 1 : 2;
    const QRectF face(area.topLeft(), QSizeF(area.width() - gap, std::max(area.height() - gap, 1.0)));
    const bool hasFrame = area.height() >= 6 && m_tree.marked().contains(entity);
    if (hasFrame)
        m_painter.fillRect(face, Theme::instance().text());
    m_painter.fillRect(hasFrame ? face.adjusted(1, 1, -1, -1) : face, fill);
}

void TreePainter::paintCurrent()
{
    const auto& theme = Theme::instance();
    const int entity = m_tree.current();
    const auto area = m_geometry.areaOfEntity(entity, m_view);
    if (area.isEmpty() || area.bottom() < m_view.top() || area.top() > m_view.bottom())
        return;
    const bool isCell = m_geometry.placeOf(entity).cell != TreeGeometry::none;
    m_painter.setRenderHint(QPainter::Antialiasing);
    m_painter.setBrush(Qt::NoBrush);
    m_painter.setPen(QPen(theme.accent(), 2));
    m_painter.drawRoundedRect(isCell ? area.adjusted(-2, -2, 1, 1) : area.adjusted(-1, -1, 1, 1), 4, 4);
    if (!isCell && area.height() >= minLabelledHeight && !m_content.layout().entities()[entity].children.empty())
        paintHandle(entity, area);
    if (!isCell || m_geometry.zoomLevel() <= TreeZoom::labelledCells)
        return;

    // A small cell has no room for its label, so the current one gets it on a tag.
    const auto change = m_tree.changeOf(entity);
    const auto text = toQString(m_content.layout().entities()[entity].name) + QStringLiteral("  ")
                      + (change.isEmpty() ? m_content.colouring().labelOf(entity) : change);
    m_painter.setFont(m_font);
    QRectF tag(0, 0, m_painter.fontMetrics().horizontalAdvance(text) + 2 * TreeLabels::padding, 19);
    tag.moveCenter(area.center());
    tag.moveRight(std::min(tag.right(), m_view.right() - 2));
    tag.moveTop(area.top() - tag.height() - 4 >= m_view.top() ? area.top() - tag.height() - 4 : area.bottom() + 4);
    m_painter.setPen(Qt::NoPen);
    m_painter.setBrush(theme.accent());
    m_painter.drawRoundedRect(tag, 4, 4);
    m_painter.setPen(theme.onAccent());
    m_painter.drawText(tag, Qt::AlignCenter | Qt::TextSingleLine, text);
}

} // namespace toroid
