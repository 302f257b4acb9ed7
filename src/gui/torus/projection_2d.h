// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/torus/torus_projection.h"

namespace toroid {

/// Lays the torus out in 2D, as one Y-Z grid for each pair of A and X. The grids follow each other in rows, like text.
/// The base class is fully qualified because qmllint can't resolve it otherwise.
class Projection2D : public toroid::TorusProjection {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The window provides it")

public:
    explicit Projection2D(TorusModel& torus, QObject* parent = nullptr);

    /// Returns the box's rectangle in each grid that it reaches into, shrunk to leave a gap to its neighbours.
    [[nodiscard]] QList<QRectF> rectsOf(const TorusBox& box) const;

    [[nodiscard]] std::vector<AxisLabel> axisLabels() const override;
    [[nodiscard]] std::vector<LabelRoom> labelRooms() const override;
    [[nodiscard]] QList<QPolygonF> facesOf(const TorusBox& box) const override;
    [[nodiscard]] QRectF faultStripOf(int a, int x) const override;
    [[nodiscard]] qreal cellSize() const override;
    [[nodiscard]] QPointF centreOf(int midplane) const override;
    [[nodiscard]] int midplaneAt(QPointF point) const override;

protected:
    void layOut() final;

private:
    struct Arrangement {
        int gridsPerRow = 1;
        /// The height of the strip for faults above each row, or 0.
        qreal stripHeight = 0;
        QSizeF cell{1, 1};
        QPointF origin;
    };

    [[nodiscard]] Arrangement arrangementFor(int gridsPerRow, qreal stripHeight) const;
    [[nodiscard]] QRectF gridRect(int a, int x) const;
    /// Returns the rectangle of the box's cells in the grid of `x`, ignoring TorusBox::part.
    [[nodiscard]] QRectF cellsRect(const TorusBox& box, int x) const;
    void addGridLabels(int a, int x, std::vector<AxisLabel>& labels) const;

    Arrangement m_arrangement;
};

} // namespace toroid
