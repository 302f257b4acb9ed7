// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "models/torus_projection.h"

#include <QQuickWidget>

namespace toroid {

/// Shows a projection of the torus. It must be destroyed before the projection is.
class TorusView : public QQuickWidget {
    Q_OBJECT

public:
    explicit TorusView(QWidget* parent = nullptr);

    /// A bare picture has no labels or legend, and takes no input.
    void display(TorusProjection& projection, bool isBare = false);
};

} // namespace toroid
