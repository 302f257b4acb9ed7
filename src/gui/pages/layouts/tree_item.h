// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/pages/layouts/layout_tree.h"
#include "gui/pages/layouts/visible_tree.h"

#include <QPointer>
#include <QQuickPaintedItem>

namespace toroid {

/// Shows a layout as a tree of boxes and edges that can be scrolled, zoomed and folded. It paints only what is in
/// view, because an item for each entity would be too slow.
class TreeItem : public QQuickPaintedItem {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(toroid::LayoutTree* tree READ tree WRITE setTree NOTIFY treeChanged)
    Q_PROPERTY(QSizeF contentSize READ contentSize NOTIFY viewChanged)
    /// The point of the content at the item's top left corner.
    Q_PROPERTY(QPointF origin READ origin NOTIFY viewChanged)
    Q_PROPERTY(QString hoverText READ hoverText NOTIFY hoverChanged)
    /// QML outlines this area, so that moving the pointer doesn't repaint the tree.
    Q_PROPERTY(QRectF hoverArea READ hoverArea NOTIFY hoverChanged)
    /// Says how many lines the view leaves out. It is empty if all are drawn.
    Q_PROPERTY(QString omittedText MEMBER m_omittedText NOTIFY omittedTextChanged)

public:
    using QQuickPaintedItem::QQuickPaintedItem;

    [[nodiscard]] LayoutTree* tree() const { return m_tree; }
    void setTree(LayoutTree* tree);

    [[nodiscard]] const TreeGeometry& geometry() const { return m_geometry; }
    [[nodiscard]] QSizeF contentSize() const { return m_geometry.size(); }
    [[nodiscard]] QPointF origin() const { return m_origin; }
    [[nodiscard]] QString hoverText() const;
    [[nodiscard]] QRectF hoverArea() const { return areaOf(entityAt(m_pointer)); }
    /// Returns an empty rectangle if the entity is folded away or filtered out.
    [[nodiscard]] QRectF areaOf(int entity) const;

    Q_INVOKABLE void scrollTo(QPointF origin);
    /// Zooms in by some levels, or out if `steps` is negative. The row at the point stays where it is.
    Q_INVOKABLE void zoomAt(QPointF point, int steps);
    /// Zooms around the current entity, if it is in view.
    Q_INVOKABLE void zoomBy(int steps);
    /// Zooms so that all unfolded rows are in view, however small they get.
    Q_INVOKABLE void fit();

    /// Passing a point outside the item clears the hover.
    Q_INVOKABLE void hoverAt(QPointF point);
    /// Picks the entity at the point, or folds it if the point is on its handle.
    Q_INVOKABLE void clickAt(QPointF point);
    Q_INVOKABLE void doubleClickAt(QPointF point);

    void paint(QPainter* painter) override;

signals:
    void treeChanged();
    void viewChanged();
    void hoverChanged();
    void omittedTextChanged();

protected:
    void geometryChange(const QRectF& newGeometry, const QRectF& oldGeometry) override;
    void keyPressEvent(QKeyEvent* event) override;
    void updatePolish() override;

private:
    [[nodiscard]] bool hasLayout() const { return m_tree != nullptr && m_tree->layout() != nullptr; }
    [[nodiscard]] QRectF view() const { return {m_origin, size()}; }
    [[nodiscard]] int entityAt(QPointF point) const;
    [[nodiscard]] bool isOnHandle(int entity, QPointF point) const;
    [[nodiscard]] TreeGeometry::Options options(int zoomLevel) const;
    [[nodiscard]] std::optional<int> closestZoomThatFits(int farthestLevel) const;

    void redraw();
    void layOut(int zoomLevel);
    /// Lays the tree out at the user's zoom level, or else at the closest legible one that fits.
    void arrange();
    void handleValuesChanged();
    void scrollIntoView(int entity);
    void toggleFold(int entity);
    void stepLeft();
    void stepRight();
    void pick(int entity);

    QPointer<LayoutTree> m_tree;
    TreeGeometry m_geometry;
    VisibleTree m_visible;
    QString m_omittedText;
    /// The widths of the branches' boxes on each level when `m_geometry` was made.
    std::vector<double> m_branchWidths;
    QPointF m_origin;
    QPointF m_pointer{-1, -1};
    /// The zoom follows the item's size and the search until the user has set it.
    bool m_hasUserZoom = false;
};

} // namespace toroid
