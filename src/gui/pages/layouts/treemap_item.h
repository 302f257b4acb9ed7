// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/pages/layouts/layout_tree.h"
#include "gui/pages/layouts/treemap.h"

#include <QPointer>
#include <QQuickPaintedItem>

namespace toroid {

/// Paints a layout's treemap. As QML items, thousands of tiles would take too long to make.
class TreemapItem : public QQuickPaintedItem {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(toroid::LayoutTree* tree READ tree WRITE setTree NOTIFY treeChanged)
    /// The names from the root to the entity that fills the map.
    Q_PROPERTY(QStringList path READ path NOTIFY pathChanged)
    Q_PROPERTY(QString hoverText READ hoverText NOTIFY hoverChanged)
    /// Frames are items of their own, so that moving them repaints nothing.
    Q_PROPERTY(QRectF hoverArea READ hoverArea NOTIFY hoverChanged)
    Q_PROPERTY(QRectF currentArea READ currentArea NOTIFY currentMoved)

public:
    explicit TreemapItem(QQuickItem* parent = nullptr);

    [[nodiscard]] LayoutTree* tree() const { return m_tree; }
    void setTree(LayoutTree* tree);

    [[nodiscard]] QStringList path() const;
    [[nodiscard]] QString hoverText() const;
    [[nodiscard]] QRectF hoverArea() const;
    [[nodiscard]] QRectF currentArea() const;
    /// Empty if the entity has no tile.
    [[nodiscard]] QRectF areaOf(int entity) const;

    /// A point outside the map ends the hovering.
    Q_INVOKABLE void hoverAt(QPointF point);
    Q_INVOKABLE void pickAt(QPointF point);
    /// Goes one level down, towards the point.
    Q_INVOKABLE void drillAt(QPointF point);
    /// Picks the tile that an arrow key leads to, of those directly in the entity that fills the map.
    Q_INVOKABLE void step(int arrow);
    /// Goes back to a place in the path.
    Q_INVOKABLE void climbTo(int place);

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
    void fillWith(int entity);
    void followCurrent();
    void arrange();
    void paintTile(QPainter& painter, const Treemap::Tile& tile) const;

    QPointer<LayoutTree> m_tree;
    std::vector<int> m_path{Layout::root};
    Treemap m_map;
    QPointF m_pointer{-1, -1};
};

} // namespace toroid
