// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/layouts/tree_line_painter.h"

#include "gui/pages/layouts/layout_tree.h"
#include "gui/session/theme.h"

#include <QPainter>
#include <QPainterPath>

#include <algorithm>
#include <cmath>

namespace toroid {
namespace {

constexpr double maxEdgeWidth = 9;
constexpr double maxDistanceOutsideView = 200;

/// A link between two points of one column bends to the left, and one between two points of one row bends upwards. Any
/// other link is an S-curve, like an edge.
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

TreeLinePainter::TreeLinePainter(QPainter& painter, const LayoutTree& tree, const TreeGeometry& geometry,
                                 const QRectF& view)
    : m_painter(painter)
    , m_tree(tree)
    , m_geometry(geometry)
    , m_view(view)
{
}

bool TreeLinePainter::isOnMarkedPath(const Box& box) const
{
    if (!box.isGrid() || m_tree.marked().empty())
        return m_tree.isOnMarkedPath(box.entity);
    return std::ranges::any_of(box.cells, [&](int leaf) { return m_tree.isOnMarkedPath(leaf); });
}

double TreeLinePainter::nearView(double y) const
{
    return std::clamp(y, m_view.top() - maxDistanceOutsideView, m_view.bottom() + maxDistanceOutsideView);
}

void TreeLinePainter::paintEdges(std::vector<TreeGeometry::Edge> edges)
{
    const auto& allBoxes = m_geometry.boxes();
    // The edges on the way to a marked entity are highlighted, and are painted last so that they lie on top.
    const auto highlightedEdges = std::ranges::stable_partition(
        edges, [&](const TreeGeometry::Edge& edge) { return !isOnMarkedPath(allBoxes[edge.second]); });
    for (auto edge = edges.begin(); edge != edges.end(); ++edge)
        paintEdge(allBoxes[edge->first], allBoxes[edge->second], edge >= highlightedEdges.begin());
}

void TreeLinePainter::paintEdge(const Box& parent, const Box& child, bool isHighlighted)
{
    const auto& theme = Theme::instance();
    const auto& content = m_tree.content();
    const auto parentArea = m_geometry.areaOf(parent, m_view);
    const auto childArea = m_geometry.areaOf(child, m_view);
    const QPointF from(parentArea.right(), nearView(parentArea.center().y()));
    // An edge meets a tall grid at the nearest point, and not at a middle that may be out of view.
    const double inset = child.isGrid() ? std::min(childArea.height() / 2, 12.0) : childArea.height() / 2;
    const QPointF to(childArea.left(),
                     nearView(std::max(childArea.top() + inset, std::min(from.y(), childArea.bottom() - inset))));
    const bool hasColour = !child.isGrid() && content.colouring().isNumeric();
    auto colour = hasColour ? content.colouring().colourOf(child.entity) : theme.colourOf(NodeState::Idle);
    if (!isHighlighted)
        colour = m_tree.marked().empty() ? Theme::blend(colour, theme.mutedText(), 0.2F)
                                         : Theme::blend(colour, theme.surface(), 0.75F);

    const bool isDetailed = child.height >= TreeGeometry::minDetailedHeight;
    m_painter.setRenderHint(QPainter::Antialiasing, isDetailed);
    if (!isDetailed) {
        m_painter.setPen(QPen(isHighlighted ? theme.text() : colour, 0));
        m_painter.drawLine(from, to);
        return;
    }
    QPainterPath curve(from);
    const double middle = (from.x() + to.x()) / 2;
    curve.cubicTo(middle, from.y(), middle, to.y(), to.x(), to.y());
    const double widest = std::min({maxEdgeWidth, m_geometry.zoom().rowHeight / 3.5, childArea.height()});
    const double width = child.isGrid() ? 1.5 : std::max(1.2, widest * content.shareOfLargest(child.entity));
    if (isHighlighted)
        m_painter.strokePath(curve, QPen(theme.text(), width + 2, Qt::SolidLine, Qt::FlatCap));
    if (!isHighlighted || hasColour)
        m_painter.strokePath(curve, QPen(colour, width, Qt::SolidLine, Qt::FlatCap));
}

void TreeLinePainter::paintLinks(const std::vector<VisibleTree::Link>& links)
{
    const auto colour = Theme::instance().wrapAround();
    m_painter.setRenderHint(QPainter::Antialiasing);
    m_painter.setPen(Qt::NoPen);
    m_painter.setBrush(colour);
    for (const auto& [line, isCurrent] : links) {
        const QPointF from(line.x1(), nearView(line.y1()));
        const QPointF to(line.x2(), nearView(line.y2()));
        m_painter.strokePath(linkPath(from, to),
                             QPen(colour, isCurrent ? 2.2 : 1.3, isCurrent ? Qt::SolidLine : Qt::DashLine));
        for (const auto& end : {from, to})
            m_painter.drawEllipse(end, 2.2, 2.2);
    }
}

} // namespace toroid
