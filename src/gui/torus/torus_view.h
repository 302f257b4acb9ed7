// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/kit/qml_view.h"
#include "gui/torus/torus_projection.h"

namespace toroid {

/// Shows a projection of the torus. Destroy the view before the projection.
class TorusView : public QmlView {
    Q_OBJECT

public:
    using QmlView::QmlView;

    /// If `isPictureOnly` is true, the view has no note or legend and takes no input.
    void display(TorusProjection& projection, bool isPictureOnly = false);
};

} // namespace toroid
