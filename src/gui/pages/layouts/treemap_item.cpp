// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/layouts/treemap_item.h"

#include "gui/kit/neighbour.h"
#include "gui/session/theme.h"
#include "gui/session/wording.h"

#include <QGuiApplication>
#include <QPainter>

namespace toroid {
namespace {

/// The index in Treemap::tiles of the tile that fills the map.
constexpr int outermostTile = 0;

/// Rounds the area to whole pixels, so that neighbouring tiles neither overlap nor blur.
QRect snapToPixels(const QRectF& area)
{
    return {QPoint(qRound(area.left()), qRound(area.top())),
            QPoint(qRound(area.right()) - 1, qRound(area.bottom()) - 1)};
}

} // namespace

void TreemapItem::setTree(LayoutTree* tree)
{
    if (m_tree != nullptr)
        m_tree->disconnect(this);
    m_tree = tree;
    if (tree != nullptr) {
        connect(tree, &LayoutTree::structureChanged, this, &TreemapItem::showAll);
        connect(tree, &LayoutTree::currentChanged, this, &TreemapItem::followCurrent);
        connect(tree, &LayoutTree::changed, this, [this] {
            update();
            emit hoverChanged();
        });
    }
    showAll();
    emit treeChanged();
}

void TreemapItem::showAll()
{
    const bool hasOneRoot = layout() != nullptr && layout()->roots().size() == 1;
    m_path = {hasOneRoot ? layout()->roots().front() : Treemap::allRoots};
    layOutTiles();
}

void TreemapItem::zoomToCurrent()
{
    if (layout() != nullptr)
        zoomTo(m_tree->current());
}

/// Makes the entity fill the map. For a leaf, its parent fills the map instead.
void TreemapItem::zoomTo(int entity)
{
    m_path = {entity};
    while (!layout()->parentsOf(m_path.front()).empty())
        m_path.insert(m_path.begin(), layout()->parentsOf(m_path.front()).front());
    if (layout()->roots().size() > 1)
        m_path.insert(m_path.begin(), Treemap::allRoots);
    if (m_path.size() > 1 && layout()->entities()[entity].children.empty())
        m_path.pop_back();
    layOutTiles();
}

/// Zooms out until the map contains the current entity.
void TreemapItem::followCurrent()
{
    const auto depth = m_path.size();
    while (m_path.size() > 1
           && std::ranges::count(depthFirst(layout()->entities(), {m_path.back()}), m_tree->current()) == 0)
        m_path.pop_back();
    if (m_path.size() < depth)
        layOutTiles();
    emit currentMoved();
}

void TreemapItem::layOutTiles()
{
    m_map = layout() != nullptr ? Treemap::of(*layout(), m_path.back(), boundingRect()) : Treemap();
    update();
    emit pathChanged();
    emit hoverChanged();
    emit currentMoved();
}

void TreemapItem::geometryChange(const QRectF& newGeometry, const QRectF& oldGeometry)
{
    QQuickPaintedItem::geometryChange(newGeometry, oldGeometry);
    if (newGeometry.size() != oldGeometry.size())
        layOutTiles();
}

QStringList TreemapItem::path() const
{
    QStringList names;
    for (const int entity : layout() != nullptr ? m_path : std::vector<int>())
        names.append(toQString(entity == Treemap::allRoots ? layout()->name() : layout()->entities()[entity].name));
    return names;
}

QString TreemapItem::hoverText() const
{
    const auto* tile = m_map.tileAt(m_pointer);
    if (tile == nullptr || tile->entity == Treemap::allRoots || layout() == nullptr)
        return {};
    const bool canZoomIn = tile->parent > outermostTile
                           || (tile->parent == outermostTile && !layout()->entities()[tile->entity].children.empty());
    return m_tree->describe(tile->entity) + (canZoomIn ? u'\n' + tr("Double-click to go deeper") : QString());
}

QRectF TreemapItem::hoverArea() const
{
    const auto* tile = m_map.tileAt(m_pointer);
    return tile != nullptr ? QRectF(snapToPixels(tile->area)) : QRectF();
}

QRectF TreemapItem::currentArea() const
{
    return m_tree != nullptr && m_tree->current() != m_path.back() ? areaOf(m_tree->current()) : QRectF();
}

QRectF TreemapItem::areaOf(int entity) const
{
    const auto tile = std::ranges::find(m_map.tiles, entity, &Treemap::Tile::entity);
    return tile != m_map.tiles.end() ? QRectF(snapToPixels(tile->area)) : QRectF();
}

void TreemapItem::hoverAt(QPointF point)
{
    m_pointer = point;
    emit hoverChanged();
}

void TreemapItem::pickAt(QPointF point)
{
    if (const auto* tile = m_map.tileAt(point);
        tile != nullptr && tile->entity != Treemap::allRoots && m_tree != nullptr)
        m_tree->pickEntity(tile->entity);
}

void TreemapItem::zoomInAt(QPointF point)
{
    const auto* tile = m_map.tileAt(point);
    while (tile != nullptr && tile->parent > outermostTile)
        tile = &m_map.tiles[tile->parent];
    if (tile == nullptr || tile->parent < 0 || layout() == nullptr
        || layout()->entities()[tile->entity].children.empty())
        return;
    m_path.push_back(tile->entity);
    layOutTiles();
}

void TreemapItem::step(int arrow)
{
    std::vector<int> entities;
    std::vector<QRectF> areas;
    for (const auto& tile : m_map.tiles) {
        if (tile.parent == outermostTile) {
            entities.push_back(tile.entity);
            areas.push_back(tile.area);
        }
    }
    if (entities.empty() || m_tree == nullptr)
        return;
    const auto current = std::ranges::find(m_map.tiles, m_tree->current(), &Treemap::Tile::entity);
    if (current == m_map.tiles.end() || current->parent < 0)
        m_tree->pickEntity(entities.front());
    else if (const auto next = neighbourOf(current->area, areas, static_cast<Qt::Key>(arrow)))
        m_tree->pickEntity(entities[*next]);
}

void TreemapItem::zoomOutTo(int index)
{
    if (index < 0 || index + 1 >= std::ssize(m_path))
        return;
    m_path.resize(index + 1);
    layOutTiles();
}

void TreemapItem::paint(QPainter* painter)
{
    if (layout() == nullptr)
        return;
    auto font = QGuiApplication::font();
    font.setPointSizeF(font.pointSizeF() - 1.5);
    font.setStyleStrategy(QFont::PreferNoShaping);
    painter->setFont(font);
    for (const auto& tile : m_map.tiles) {
        if (tile.entity != Treemap::allRoots)
            paintTile(*painter, tile);
    }
}

void TreemapItem::paintTile(QPainter& painter, const Treemap::Tile& tile) const
{
    const auto& theme = Theme::instance();
    auto area = snapToPixels(tile.area);
    const auto metrics = painter.fontMetrics();
    const auto name = [&] { return toQString(layout()->entities()[tile.entity].name); };
    const auto& colouring = m_tree->content().colouring();
    const bool isFaded = m_tree->filteredOut().contains(tile.entity) || m_tree->isDimmed(tile.entity);
    const auto valueText = [&] {
        const auto change = m_tree->changeOf(tile.entity);
        return change.isEmpty() ? colouring.labelOf(tile.entity) : change;
    };
    if (tile.isOpen) {
        if (!tile.hasHeader)
            return;
        const bool isNested = m_map.tiles[tile.parent].hasHeader;
        painter.fillRect(area.adjusted(0, 0, -3, -3), isNested ? theme.border() : theme.raised());
        painter.setPen(isFaded ? theme.mutedText() : theme.text());
        const QRectF header(area.left() + 4, area.top(), area.width() - 9, Treemap::headerHeight);
        painter.drawText(header, Qt::AlignVCenter, metrics.elidedText(name(), Qt::ElideLeft, area.width() - 9));
        if (const auto value = valueText(); metrics.horizontalAdvance(name() + value) + 8 < header.width())
            painter.drawText(header, Qt::AlignVCenter | Qt::AlignRight, value);
        return;
    }

    auto fill = colouring.colourOf(tile.entity);
    if (isFaded)
        fill = Theme::blend(fill, theme.surface(), 0.85F);
    if (std::min(tile.area.width(), tile.area.height()) >= 6)
        area.adjust(0, 0, -1, -1);
    const bool hasFrame = m_tree->marked().contains(tile.entity) && std::min(area.width(), area.height()) >= 5;
    if (hasFrame)
        painter.fillRect(area, theme.text());
    painter.fillRect(hasFrame ? area.adjusted(1, 1, -1, -1) : area, fill);
    if (area.height() < metrics.height() || area.width() < 20 || metrics.horizontalAdvance(name()) > area.width() - 4)
        return;
    const auto value = area.height() >= 2 * metrics.height() + 2 ? valueText() : QString();
    painter.setPen(isFaded ? theme.mutedText() : Theme::textColourOn(fill));
    painter.drawText(area, Qt::AlignCenter,
                     value.isEmpty() ? name()
                                     : name() + u'\n' + metrics.elidedText(value, Qt::ElideRight, area.width() - 4));
}

} // namespace toroid
