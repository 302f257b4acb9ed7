// SPDX-License-Identifier: GPL-3.0-only
#include "gui/torus/torus_view.h"

#include <QQuickItem>

namespace toroid {

void TorusView::display(TorusProjection& projection, bool isPictureOnly)
{
    const auto projectionValue = QVariant::fromValue(&projection);
    if (auto* scene = rootObject()) {
        scene->setProperty("projection", projectionValue);
        return;
    }
    load(QStringLiteral("MachineView.qml"), {{"projection", projectionValue}, {"bare", isPictureOnly}});
    if (isPictureOnly)
        setFocusPolicy(Qt::NoFocus);
}

} // namespace toroid
