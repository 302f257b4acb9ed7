// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/torus/torus_labels.h"

#include <QPointer>
#include <QQuickPaintedItem>

namespace toroid {

/// Paints cables, frames, labels and faults on top of the 2D or the 3D picture, so that no body hides them.
class TorusOverlay : public QQuickPaintedItem {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(toroid::TorusProjection* projection READ projection WRITE setProjection NOTIFY projectionChanged)

public:
    using QQuickPaintedItem::QQuickPaintedItem;

    [[nodiscard]] TorusProjection* projection() const { return m_projection; }
    void setProjection(TorusProjection* projection);

    void paint(QPainter* painter) override;

signals:
    void projectionChanged();

private:
    void placeLabelsAgain();
    void paintFrames(QPainter& painter) const;
    void paintCables(QPainter& painter) const;
    void paintAxes(QPainter& painter) const;

    QPointer<TorusProjection> m_projection;
    /// The marks and labels are placed at the first paint after the picture has moved, and kept while only the pointer
    /// moves.
    bool m_areLabelsPlaced = false;
    std::vector<TorusFaultMark> m_marks;
    std::vector<TorusLabel> m_labels;
};

} // namespace toroid
