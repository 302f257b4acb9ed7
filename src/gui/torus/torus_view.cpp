// SPDX-License-Identifier: GPL-3.0-only
#include "gui/torus/torus_view.h"

#include <QQuickItem>

namespace toroid {

void TorusView::display(TorusProjection& projection, bool isBare)
{
    const auto projectionValue = QVariant::fromValue(&projection);
    if (auto* scene = rootObject()) {
        scene->setProperty("projection", projectionValue);
        return;
    }
    load(QStringLiteral("MachineView.qml"), {{"projection", projectionValue}, {"bare", isBare}});
    if (isBare)
        setFocusPolicy(Qt::NoFocus);
}

} // namespace toroid
