// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/pages/layouts/layout_tree.h"
#include "gui/pages/layouts/treemap.h"

#include <QPointer>
#include <QQuickPaintedItem>

namespace toroid {

/// Paints a layout's treemap. Creating thousands of tiles as QML items would be too slow.
class TreemapItem : public QQuickPaintedItem {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(toroid::LayoutTree* tree READ tree WRITE setTree NOTIFY treeChanged)
    /// The names from the layout's root down to the entity that fills the map.
    Q_PROPERTY(QStringList path READ path NOTIFY pathChanged)
    Q_PROPERTY(QString hoverText READ hoverText NOTIFY hoverChanged)
    /// QML outlines the hovered and the current tile, so that moving an outline doesn't repaint the map.
    Q_PROPERTY(QRectF hoverArea READ hoverArea NOTIFY hoverChanged)
    Q_PROPERTY(QRectF currentArea READ currentArea NOTIFY currentMoved)

public:
    using QQuickPaintedItem::QQuickPaintedItem;

    [[nodiscard]] LayoutTree* tree() const { return m_tree; }
    void setTree(LayoutTree* tree);

    [[nodiscard]] QStringList path() const;
    [[nodiscard]] QString hoverText() const;
    [[nodiscard]] QRectF hoverArea() const;
    [[nodiscard]] QRectF currentArea() const;
    /// Returns an empty rectangle if the entity has no tile.
    [[nodiscard]] QRectF areaOf(int entity) const;

    /// Passing a point outside the map clears the hover.
    Q_INVOKABLE void hoverAt(QPointF point);
    Q_INVOKABLE void pickAt(QPointF point);
    /// Zooms in by one level, to the child that contains the point.
    Q_INVOKABLE void zoomInAt(QPointF point);
    /// Fills the map with the current entity.
    Q_INVOKABLE void zoomToCurrent();
    /// Moves to the neighbouring top-level tile in the direction of the arrow key.
    Q_INVOKABLE void step(int arrow);
    /// Zooms out to the entity at this index of path().
    Q_INVOKABLE void zoomOutTo(int index);

    void paint(QPainter* painter) override;

signals:
    void treeChanged();
    void pathChanged();
    void hoverChanged();
    void currentMoved();

protected:
    void geometryChange(const QRectF& newGeometry, const QRectF& oldGeometry) override;

private:
    [[nodiscard]] const Layout* layout() const { return m_tree != nullptr ? m_tree->layout() : nullptr; }
    void zoomTo(int entity);
    void showAll();
    void followCurrent();
    void layOutTiles();
    void paintTile(QPainter& painter, const Treemap::Tile& tile) const;

    QPointer<LayoutTree> m_tree;
    /// The entities that path() names.
    std::vector<int> m_path{Treemap::allRoots};
    Treemap m_map;
    QPointF m_pointer{-1, -1};
};

} // namespace toroid
