// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/layouts/tree_item.h"

#include "gui/pages/layouts/tree_labels.h"
#include "gui/pages/layouts/tree_painter.h"
#include "gui/session/wording.h"

#include <QPainter>

#include <cmath>

namespace toroid {

void TreeItem::setTree(LayoutTree* tree)
{
    if (m_tree != nullptr)
        m_tree->disconnect(this);
    m_tree = tree;
    if (tree != nullptr) {
        connect(tree, &LayoutTree::structureChanged, this, [this] {
            m_hasUserZoom = false;
            m_origin = {};
            arrange();
        });
        connect(tree, &LayoutTree::arrangementChanged, this, &TreeItem::arrange);
        connect(tree, &LayoutTree::foldsChanged, this, [this] { layOut(m_geometry.zoomLevel()); });
        connect(tree, &LayoutTree::changed, this, &TreeItem::handleValuesChanged);
        connect(tree, &LayoutTree::currentChanged, this, &TreeItem::redraw);
        connect(tree, &LayoutTree::scrollRequested, this, &TreeItem::scrollIntoView);
    }
    arrange();
    emit treeChanged();
}

TreeGeometry::Options TreeItem::options(int zoomLevel) const
{
    TreeGeometry::Options result{.unfolded = m_tree->unfolded(),
                                 .hidden = m_tree->filteredOut(),
                                 .twoLineBranches = m_tree->preview() != nullptr ? m_tree->marked() : Bitset(),
                                 .viewWidth = width(),
                                 .zoomLevel = zoomLevel};
    TreeLabels::measure(*m_tree, result);
    return result;
}

void TreeItem::layOut(int zoomLevel)
{
    auto newOptions = hasLayout() ? options(zoomLevel) : TreeGeometry::Options();
    m_visible = {};
    m_branchWidths = newOptions.branchWidths;
    m_geometry = hasLayout() ? TreeGeometry(*m_tree->layout(), std::move(newOptions)) : TreeGeometry();
    scrollTo(m_origin);
}

std::optional<int> TreeItem::closestZoomThatFits(int farthestLevel) const
{
    int closest = TreeZoom::leafBoxes;
    int end = farthestLevel + 1;
    const auto fits = [&](int level) {
        const auto needed = TreeGeometry(*m_tree->layout(), options(level)).size();
        return needed.height() <= height() && (level > TreeZoom::labelledCells || needed.width() <= width());
    };
    // The zoom levels with labelled leaves must also fit in width, so they are tried before the others are bisected.
    constexpr int maxLabelledEntities = 1000;
    const bool mayHaveLabels = m_geometry.placedCount() <= maxLabelledEntities;
    for (; closest <= TreeZoom::labelledCells; ++closest) {
        if (mayHaveLabels && fits(closest))
            return closest;
    }
    while (closest < end) {
        if (const int middle = (closest + end) / 2; fits(middle))
            end = middle;
        else
            closest = middle + 1;
    }
    return closest <= farthestLevel ? std::optional(closest) : std::nullopt;
}

void TreeItem::arrange()
{
    layOut(m_hasUserZoom ? m_geometry.zoomLevel() : TreeZoom::comfortable);
    if (!hasLayout() || m_hasUserZoom)
        return;
    if (const auto level = closestZoomThatFits(TreeZoom::smallestLegible); level && level != m_geometry.zoomLevel())
        layOut(*level);
}

void TreeItem::fit()
{
    if (!hasLayout())
        return;
    const int level = closestZoomThatFits(TreeZoom::farthest).value_or(TreeZoom::farthest);
    // arrange() never zooms out beyond the legible levels, so keep it from undoing such a zoom.
    m_hasUserZoom = level > TreeZoom::smallestLegible;
    m_origin = {};
    layOut(level);
}

/// New values need a new geometry only if their labels have other widths.
void TreeItem::handleValuesChanged()
{
    if (hasLayout() && options(m_geometry.zoomLevel()).branchWidths != m_branchWidths)
        arrange();
    redraw();
    emit hoverChanged();
}

void TreeItem::geometryChange(const QRectF& newGeometry, const QRectF& oldGeometry)
{
    QQuickPaintedItem::geometryChange(newGeometry, oldGeometry);
    if (newGeometry.size() != oldGeometry.size())
        arrange();
}

void TreeItem::scrollTo(QPointF origin)
{
    const auto spareSize = size() - contentSize();
    // A tree of less height than the item is centred in it.
    m_origin = {std::round(std::clamp(origin.x(), 0.0, std::max(-spareSize.width(), 0.0))),
                std::round(spareSize.height() > 0 ? -spareSize.height() / 2
                                                  : std::clamp(origin.y(), 0.0, -spareSize.height()))};
    redraw();
    emit viewChanged();
    emit hoverChanged();
}

void TreeItem::scrollIntoView(int entity)
{
    constexpr double clearance = 24;
    const auto area = m_geometry.areaOfEntity(m_geometry.nearestPlaced(entity), view());
    if (area.isEmpty())
        return;
    const auto originFor = [](double origin, double length, double from, double to) {
        return std::min(std::max(origin, to + clearance - length), from - clearance);
    };
    scrollTo({originFor(m_origin.x(), width(), area.left(), area.right()),
              originFor(m_origin.y(), height(), area.top(), area.bottom())});
}

void TreeItem::zoomAt(QPointF point, int steps)
{
    if (!hasLayout())
        return;
    const int entity = entityAt(point);
    const bool isOnLeaf = entity != TreeGeometry::none && m_tree->layout()->entities()[entity].children.empty();
    const double heightFraction = (m_origin.y() + point.y()) / contentSize().height();
    m_hasUserZoom = true;
    layOut(std::clamp(m_geometry.zoomLevel() - steps, TreeZoom::leafBoxes, TreeZoom::farthest));
    const double y =
        isOnLeaf ? m_geometry.areaOfEntity(entity, view()).center().y() : heightFraction * contentSize().height();
    scrollTo({m_origin.x(), y - point.y()});
}

void TreeItem::zoomBy(int steps)
{
    const auto centre = hasLayout() ? areaOf(m_tree->current()).center() : QPointF();
    zoomAt(!centre.isNull() && contains(centre) ? centre : boundingRect().center(), steps);
}

int TreeItem::entityAt(QPointF point) const
{
    return hasLayout() && contains(point) ? m_geometry.entityAt(point + m_origin, view(), TreeLabels::handleRadius + 2)
                                          : TreeGeometry::none;
}

QRectF TreeItem::areaOf(int entity) const
{
    const auto area = m_geometry.areaOfEntity(entity, view());
    return area.isEmpty() ? area : area.translated(-m_origin);
}

bool TreeItem::isOnHandle(int entity, QPointF point) const
{
    return !m_tree->layout()->entities()[entity].children.empty()
           && point.x() >= areaOf(entity).right() - TreeLabels::handleRadius - 2;
}

QString TreeItem::hoverText() const
{
    const int entity = entityAt(m_pointer);
    return entity != TreeGeometry::none ? m_tree->describe(entity) : QString();
}

void TreeItem::hoverAt(QPointF point)
{
    m_pointer = point;
    emit hoverChanged();
}

void TreeItem::clickAt(QPointF point)
{
    if (const int entity = entityAt(point); entity != TreeGeometry::none && isOnHandle(entity, point))
        toggleFold(entity);
    else
        pick(entity);
}

void TreeItem::doubleClickAt(QPointF point)
{
    if (const int entity = entityAt(point); entity != TreeGeometry::none)
        toggleFold(entity);
}

void TreeItem::pick(int entity)
{
    if (entity != TreeGeometry::none)
        m_tree->pickEntity(entity);
}

void TreeItem::toggleFold(int entity)
{
    const double oldY = areaOf(entity).center().y();
    m_tree->setUnfolded(entity, !m_tree->unfolded().contains(entity));
    // Keep the branch where it was, as far as the view can scroll.
    if (const int box = m_geometry.placeOf(entity).box; box != TreeGeometry::none) {
        const auto& branch = m_geometry.boxes()[box];
        scrollTo({m_origin.x(), branch.top + std::min(branch.height / 2, oldY) - oldY});
    }
    if (m_geometry.placeOf(m_tree->current()).box == TreeGeometry::none)
        pick(entity);
}

void TreeItem::stepLeft()
{
    const int entity = m_tree->current();
    const auto [index, cell] = m_geometry.placeOf(entity);
    const auto& box = m_geometry.boxes()[index];
    if (box.isGrid() && cell % box.gridColumns > 0)
        pick(box.cells[cell - 1]);
    else if (!m_tree->layout()->entities()[entity].children.empty() && m_tree->unfolded().contains(entity))
        toggleFold(entity);
    else if (box.parent != TreeGeometry::none)
        pick(m_geometry.boxes()[box.parent].entity);
}

void TreeItem::stepRight()
{
    const int entity = m_tree->current();
    const auto [index, cell] = m_geometry.placeOf(entity);
    const auto& cells = m_geometry.boxes()[index].cells;
    const auto& children = m_tree->layout()->entities()[entity].children;
    const auto isPlaced = [&](int child) { return m_geometry.placeOf(child).box != TreeGeometry::none; };
    if (cell + 1 < std::ssize(cells))
        pick(cells[cell + 1]);
    else if (!children.empty() && !m_tree->unfolded().contains(entity))
        toggleFold(entity);
    else if (const auto child = std::ranges::find_if(children, isPlaced); child != children.end())
        pick(*child);
}

void TreeItem::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    if (!hasLayout() || m_geometry.boxes().empty() || event->modifiers().testFlag(Qt::ControlModifier)) {
        event->ignore();
        return;
    }
    const int current = m_tree->current();
    const bool isArrowKey = key >= Qt::Key_Left && key <= Qt::Key_Down;
    if (isArrowKey && m_geometry.placeOf(current).box == TreeGeometry::none) {
        const int ancestor = m_geometry.nearestPlaced(current);
        pick(ancestor != TreeGeometry::none ? ancestor : m_geometry.boxes().front().entity);
        return;
    }
    switch (key) {
    case Qt::Key_Left: stepLeft(); break;
    case Qt::Key_Right: stepRight(); break;
    case Qt::Key_Up: pick(m_geometry.verticalNeighbourOf(current, -1)); break;
    case Qt::Key_Down: pick(m_geometry.verticalNeighbourOf(current, 1)); break;
    case Qt::Key_PageUp: scrollTo(m_origin - QPointF(0, 0.9 * height())); break;
    case Qt::Key_PageDown: scrollTo(m_origin + QPointF(0, 0.9 * height())); break;
    case Qt::Key_Enter:
    case Qt::Key_Return:
    case Qt::Key_Space: toggleFold(current); break;
    case Qt::Key_Backspace:
        if (const auto& parents = m_tree->layout()->parentsOf(current); !parents.empty())
            pick(parents.front());
        break;
    case Qt::Key_Asterisk: m_tree->unfoldAll(); break;
    case Qt::Key_Slash: m_tree->resetFolds(); break;
    case Qt::Key_Equal:
    case Qt::Key_Plus: zoomBy(1); break;
    case Qt::Key_Minus: zoomBy(-1); break;
    case Qt::Key_Home: fit(); break;
    case Qt::Key_Escape: m_tree->clearSelection(); [[fallthrough]];
    default: event->ignore();
    }
}

void TreeItem::redraw()
{
    polish();
    update();
}

/// Qt calls this once before a frame, however often the view has changed since the last.
void TreeItem::updatePolish()
{
    m_visible = hasLayout() ? VisibleTree::of(m_geometry, view(), m_tree->current()) : VisibleTree();
    QStringList sentences;
    if (const int count = m_visible.omittedLinks; count > 0)
        sentences.append(tr("%1 more link(s) aren't drawn.", nullptr, count).arg(Wording::number(count)));
    if (const int count = m_visible.omittedSharedEdges; count > 0)
        sentences.append(
            tr("%1 more line(s) from second parents aren't drawn.", nullptr, count).arg(Wording::number(count)));
    if (!sentences.isEmpty())
        sentences.append(tr("Select an entity to see its own."));
    if (const auto text = sentences.join(u' '); std::exchange(m_omittedText, text) != text)
        emit omittedTextChanged();
}

void TreeItem::paint(QPainter* painter)
{
    if (!hasLayout())
        return;
    painter->translate(-m_origin);
    TreePainter(*painter, *m_tree, m_geometry, view()).paint(m_visible);
}

} // namespace toroid
