// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/torus/torus_projection.h"

namespace toroid {

/// Draws the torus in 2D, as one Y-Z grid for each pair of A and X. A runs down the page and X across it. The base
/// class is fully qualified because qmllint can't resolve it otherwise.
class Projection2D : public toroid::TorusProjection {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The window provides it")
    Q_PROPERTY(qreal cellSize READ cellSize NOTIFY moved)
    Q_PROPERTY(QList<QPointF> centres READ centres NOTIFY moved)

public:
    using TorusProjection::TorusProjection;

    [[nodiscard]] qreal cellSize() const { return pitch() * (0.8 - 0.25 * explosion()); }
    [[nodiscard]] QList<QPointF> centres() const;

    /// Returns the model's cables as cubic Bézier curves: maps with `from`, `leave`, `enter`, `to`, `colour` and
    /// `faulty`.
    Q_INVOKABLE [[nodiscard]] QVariantList cableCurves() const;

    [[nodiscard]] QVariantList labels() const override;
    [[nodiscard]] QPointF centreOf(int midplane) const override;
    [[nodiscard]] int midplaneAt(QPointF point) const override;

private:
    /// Returns the picture's size in cells, including the gaps between grids and the margins for labels. `bandsPerRow`
    /// is the number of values of A that are drawn side by side.
    [[nodiscard]] QSizeF pictureSize(int bandsPerRow) const;
    /// Returns the largest pitch() at which the whole picture fits the view.
    [[nodiscard]] qreal fittingPitch(int bandsPerRow) const;
    /// Returns how many values of A are drawn side by side. It is more than one only if the cells would otherwise be
    /// too small to label.
    [[nodiscard]] int bestBandsPerRow() const;
    /// Returns the distance in pixels from one cell to the next.
    [[nodiscard]] qreal pitch() const;
    [[nodiscard]] QPointF pointAt(int a, int x, qreal y, qreal z) const;
};

} // namespace toroid
