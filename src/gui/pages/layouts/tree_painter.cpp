// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/layouts/tree_painter.h"

#include "gui/kit/picture.h"
#include "gui/kit/style.h"
#include "gui/session/theme.h"
#include "gui/session/wording.h"
#include "layouts/layout_shape.h"

#include <QPainter>
#include <QPainterPath>

#include <cmath>

namespace toroid {
namespace {

constexpr double labelPadding = 6;
/// The limit for a name and for a value, each on its own.
constexpr double maxLabelPartWidth = 150;
constexpr double minLabelledHeight = 12;
/// Room for the triangle that marks the largest branch of a column.
constexpr double triangleWidth = 10;
constexpr double maxEdgeWidth = 9;
/// Below this height, a box is a plain bar and its edge a plain line.
constexpr double minDetailedHeight = 7;
/// More shared edges or links than this would hide each other. Those of the current entity are always drawn.
constexpr int maxExtraEdges = 300;
/// An edge or a link that leaves the view is drawn as if it ended at most this far above or below it.
constexpr double maxDistanceOutsideView = 200;

QFont treeFont(QFont::Weight weight = QFont::Normal)
{
    auto font = style::literalFont();
    font.setPointSizeF(font.pointSizeF() - 1);
    font.setWeight(weight);
    return font;
}

/// A link bends to the left within a column and upwards within a row, and otherwise runs as an edge does.
QPainterPath linkPath(QPointF from, QPointF to)
{
    const auto distance = to - from;
    const double bend = 10 + QLineF(from, to).length() / 6;
    QPainterPath path(from);
    if (std::abs(distance.x()) < 1) {
        const QPointF offset(-std::min({bend, from.x(), 44.0}), 0);
        path.cubicTo(from + offset, to + offset, to);
    } else if (std::abs(distance.y()) < 1) {
        const QPointF offset(0, -std::min(bend, 30.0));
        path.cubicTo(from + offset, to + offset, to);
    } else {
        const QPointF offset(distance.x() / 2, 0);
        path.cubicTo(from + offset, to - offset, to);
    }
    return path;
}

} // namespace

TreePainter::TreePainter(QPainter& painter, const LayoutTree& tree, const TreeGeometry& geometry, const QRectF& view)
    : m_painter(painter)
    , m_tree(tree)
    , m_content(tree.content())
    , m_geometry(geometry)
    , m_view(view)
    , m_font(treeFont())
    , m_boldFont(treeFont(QFont::Bold))
    , m_smallFont(smallFont())
{
}

void TreePainter::measureLabels(const LayoutTree& tree, TreeGeometry::Options& options)
{
    const QFontMetricsF metrics(treeFont(QFont::Bold));
    const auto widthOf = [&](const QString& text) {
        return std::ceil(std::min(metrics.horizontalAdvance(text), maxLabelPartWidth));
    };
    const auto& content = tree.content();
    const auto& layout = content.layout();
    std::vector<double> changeWidths(content.levels().size());
    // A few changes of each level are enough to tell how wide they are.
    std::vector<int> samplesLeft(changeWidths.size(), 50);
    for (const auto& group :
         tree.preview() != nullptr ? std::span(tree.preview()->groups) : std::span<const ChangeGroup>()) {
        if (const int level = layout.shape().places[group.change.entity].depth; samplesLeft[level]-- > 0)
            changeWidths[level] = std::max(changeWidths[level], widthOf(group.change.text()));
    }

    const double valueWidth = widthOf(content.colouring().sampleLabel());
    const auto nameWidth = [&](int entity) { return widthOf(toQString(layout.entities()[entity].name)); };
    const double markWidth = content.colouring().isNumeric() ? triangleWidth : 0;
    options.branchWidths.clear();
    options.leafWidth = 0;
    for (std::size_t index = 0; index < changeWidths.size(); ++index) {
        const auto& level = content.levels()[index];
        const int branch = level.branchWithLongestName;
        options.branchWidths.push_back(
            branch < 0 ? 0
                       : std::max(nameWidth(branch) + (index > 0 || layout.roots().size() > 1 ? markWidth : 0) + 4
                                      + valueWidth,
                                  changeWidths[index])
                             + 2 * labelPadding + handleRadius / 2);
        if (level.leafWithLongestName >= 0) {
            options.leafWidth = std::max(options.leafWidth, nameWidth(level.leafWithLongestName) + 2 * labelPadding + 4
                                                                + std::max(valueWidth, changeWidths[index]));
        }
    }
}

void TreePainter::paint()
{
    const auto boxes = m_geometry.boxesIn(m_view);
    paintEdges(boxes);
    for (const int index : boxes) {
        if (const auto& box = m_geometry.boxes()[index]; box.isGrid())
            paintGrid(box);
        else
            paintBox(box);
    }
    paintLinks();
    paintCurrent();
}

QColor TreePainter::faded(const QColor& colour, int entity) const
{
    return m_tree.isDimmed(entity) ? Theme::blend(colour, Theme::instance().surface(), 0.68F) : colour;
}

bool TreePainter::isOnMarkedPath(const Box& box) const
{
    if (!box.isGrid() || m_tree.marked().empty())
        return m_tree.isOnMarkedPath(box.entity);
    return std::ranges::any_of(box.cells, [&](int leaf) { return m_tree.isOnMarkedPath(leaf); });
}

bool TreePainter::isInView(const QRectF& area) const
{
    return area.bottom() >= m_view.top() && area.top() <= m_view.bottom();
}

void TreePainter::paintEdges(const std::vector<int>& boxes)
{
    const auto& allBoxes = m_geometry.boxes();
    std::vector<TreeGeometry::Edge> edges;
    Bitset boxesInView;
    for (const int index : boxes) {
        boxesInView.insert(index);
        if (allBoxes[index].parent != TreeGeometry::none)
            edges.emplace_back(allBoxes[index].parent, index);
    }
    const int currentBox = m_geometry.placeOf(m_tree.current()).box;
    int extraEdges = 0;
    for (const auto& edge : m_geometry.sharedEdges()) {
        const auto [parent, child] = edge;
        // A peer is in view with all of its children, so its edges to those out of view would say nothing.
        const bool isShown =
            boxesInView.contains(child) || (boxesInView.contains(parent) && allBoxes[parent].peerCount == 1);
        if (isShown
            && (++extraEdges <= maxExtraEdges
                || (boxesInView.contains(child) && (parent == currentBox || child == currentBox))))
            edges.push_back(edge);
    }
    // The edges on the way to a marked entity are lit, and are painted last so that they lie on top.
    const auto litEdges = std::ranges::stable_partition(
        edges, [&](const TreeGeometry::Edge& edge) { return !isOnMarkedPath(allBoxes[edge.second]); });
    for (auto edge = edges.begin(); edge != edges.end(); ++edge)
        paintEdge(allBoxes[edge->first], allBoxes[edge->second], edge >= litEdges.begin());
}

void TreePainter::paintEdge(const Box& parent, const Box& child, bool isLit)
{
    const auto& theme = Theme::instance();
    const auto nearView = [&](double y) {
        return std::clamp(y, m_view.top() - maxDistanceOutsideView, m_view.bottom() + maxDistanceOutsideView);
    };
    const auto parentArea = m_geometry.areaOf(parent, m_view);
    const auto childArea = m_geometry.areaOf(child, m_view);
    const QPointF from(parentArea.right(), nearView(parentArea.center().y()));
    // An edge meets a tall grid at the nearest point, and not at a middle that may be out of view.
    const double inset = child.isGrid() ? std::min(childArea.height() / 2, 12.0) : childArea.height() / 2;
    const QPointF to(childArea.left(),
                     nearView(std::max(childArea.top() + inset, std::min(from.y(), childArea.bottom() - inset))));
    const bool hasColour = !child.isGrid() && m_content.colouring().isNumeric();
    auto colour = hasColour ? m_content.colouring().colourOf(child.entity) : theme.colourOf(NodeState::Idle);
    if (!isLit)
        colour = m_tree.marked().empty() ? Theme::blend(colour, theme.mutedText(), 0.2F)
                                         : Theme::blend(colour, theme.surface(), 0.75F);

    const bool isDetailed = child.height >= minDetailedHeight;
    m_painter.setRenderHint(QPainter::Antialiasing, isDetailed);
    if (!isDetailed) {
        m_painter.setPen(QPen(isLit ? theme.text() : colour, 0));
        m_painter.drawLine(from, to);
        return;
    }
    QPainterPath curve(from);
    const double middle = (from.x() + to.x()) / 2;
    curve.cubicTo(middle, from.y(), middle, to.y(), to.x(), to.y());
    const double widest = std::min({maxEdgeWidth, m_geometry.zoom().rowHeight / 3.5, childArea.height()});
    const double width = child.isGrid() ? 1.5 : std::max(1.2, widest * m_content.shareOfLargest(child.entity));
    if (isLit)
        m_painter.strokePath(curve, QPen(theme.text(), width + 2, Qt::SolidLine, Qt::FlatCap));
    if (!isLit || hasColour)
        m_painter.strokePath(curve, QPen(colour, width, Qt::SolidLine, Qt::FlatCap));
}

void TreePainter::paintLinks()
{
    const auto& theme = Theme::instance();
    const auto endAt = [&](int entity, int other) {
        const auto area = m_geometry.areaOfEntity(entity, m_view);
        if (m_geometry.placeOf(entity).cell != TreeGeometry::none && m_geometry.zoomLevel() > TreeZoom::labelledCells)
            return area.center();
        const bool leadsRight = area.right() < m_geometry.areaOfEntity(other, m_view).left();
        return QPointF(leadsRight ? area.right() : area.left(), area.center().y() + area.height() / 3);
    };
    m_painter.setRenderHint(QPainter::Antialiasing);
    int count = 0;
    for (const auto& [one, other] : m_geometry.links()) {
        const bool isCurrent = one == m_tree.current() || other == m_tree.current();
        if (count >= (isCurrent ? 2 : 1) * maxExtraEdges)
            continue;
        auto from = endAt(one, other);
        auto to = endAt(other, one);
        if (!isInView({from, from}) && !isInView({to, to}))
            continue;
        ++count;
        for (auto* end : {&from, &to})
            end->setY(
                std::clamp(end->y(), m_view.top() - maxDistanceOutsideView, m_view.bottom() + maxDistanceOutsideView));
        const auto arc = linkPath(from, to);
        m_painter.strokePath(arc,
                             QPen(theme.wrapAround(), isCurrent ? 2.2 : 1.3, isCurrent ? Qt::SolidLine : Qt::DashLine));
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(theme.wrapAround());
        for (const auto& end : {from, to})
            m_painter.drawEllipse(end, 2.2, 2.2);
    }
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
    if (area.height() < minDetailedHeight) {
        m_painter.setRenderHint(QPainter::Antialiasing, false);
        m_painter.fillRect(area, theme.raised());
        paintBar(entity, area);
        return;
    }
    const bool isLit = m_tree.isOnMarkedPath(entity);
    m_painter.setRenderHint(QPainter::Antialiasing);
    m_painter.setPen(isLit ? theme.text() : theme.border());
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
    paintLabel(entity, area.adjusted(0, 0, -handleRadius / 2, hasBarUnderLabel ? -4 : 0), ink);
    paintHandle(entity, area);
}

/// For numbers, the bar's length compares the branch with the others in its column. For texts, it shows their mix.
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
    auto line = area.adjusted(labelPadding, hasTwoLines ? 1 : 0, -labelPadding, hasTwoLines ? -area.height() / 2 : 0);
    const auto drawText = [&](const QString& text, Qt::Alignment alignment) {
        m_painter.drawText(line, static_cast<int>(alignment | Qt::AlignVCenter) | Qt::TextSingleLine | Qt::TextDontClip,
                           text);
    };
    if (isLargest) {
        const QPointF foot(line.left(), line.center().y() + 3);
        m_painter.setRenderHint(QPainter::Antialiasing);
        QPainterPath mark;
        mark.addPolygon(QPolygonF({foot, foot + QPointF(8, 0), foot + QPointF(4, -7)}));
        m_painter.fillPath(mark, ink);
        line.setLeft(line.left() + triangleWidth);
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
    const double radius = std::min(handleRadius - 1, area.height() / 2 - 2);
    m_painter.setRenderHint(QPainter::Antialiasing);
    m_painter.setPen(faded(theme.mutedText(), entity));
    m_painter.setBrush(theme.surface());
    m_painter.drawEllipse(centre, radius, radius);
    m_painter.drawLine(centre - QPointF(2, 0), centre + QPointF(2, 0));
    if (!isFolded)
        return;
    m_painter.drawLine(centre - QPointF(0, 2), centre + QPointF(0, 2));
    m_painter.setFont(m_smallFont);
    m_painter.drawText(QRectF(centre.x() + handleRadius + 3, area.top(), 0, area.height()),
                       Qt::AlignVCenter | Qt::TextDontClip, Wording::number(m_content.colouring().leafCountOf(entity)));
}

void TreePainter::paintGrid(const Box& grid)
{
    const auto area = m_geometry.areaOf(grid, m_view);
    const auto cell = m_geometry.zoom().cell;
    const auto cellCount = static_cast<int>(grid.cells.size());
    // Of the rows that fall on one row of pixels, only one is painted.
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
    if (area.isEmpty() || !isInView(area))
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
    QRectF tag(0, 0, m_painter.fontMetrics().horizontalAdvance(text) + 2 * labelPadding, 19);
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
