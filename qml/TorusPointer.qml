// SPDX-License-Identifier: GPL-3.0-only
import QtQuick
import Toroid.Models

// Hover, click, drag and wheel over either picture of the torus.
MouseArea {
    id: root

    required property TorusProjection projection
    property point lastPoint
    property bool dragging: false

    acceptedButtons: Qt.LeftButton | Qt.RightButton | Qt.MiddleButton
    hoverEnabled: true
    cursorShape: dragging ? Qt.ClosedHandCursor : projection.torus.hovered >= 0 ? Qt.PointingHandCursor : Qt.ArrowCursor

    onPressed: mouse => lastPoint = Qt.point(mouse.x, mouse.y)
    onExited: projection.torus.hovered = -1

    onPositionChanged: mouse => {
        const distance = Qt.point(mouse.x - lastPoint.x, mouse.y - lastPoint.y);
        // A hand that shakes a little is still clicking.
        dragging = pressed && (dragging || Math.abs(distance.x) + Math.abs(distance.y) > 4);
        projection.torus.hovered = dragging ? -1 : projection.midplaneAt(Qt.point(mouse.x, mouse.y));
        if (!dragging)
            return;
        lastPoint = Qt.point(mouse.x, mouse.y);
        if (pressedButtons === Qt.LeftButton && !(mouse.modifiers & Qt.ShiftModifier))
            projection.drag(distance);
        else
            projection.pan(distance);
    }

    onReleased: mouse => {
        if (!dragging && mouse.button === Qt.LeftButton)
            projection.torus.select(projection.midplaneAt(Qt.point(mouse.x, mouse.y)));
        dragging = false;
        // The card would cover what has just been selected.
        projection.torus.hovered = -1;
    }

    onWheel: wheel => projection.zoomBy(Math.pow(1.0015, wheel.angleDelta.y), Qt.point(wheel.x, wheel.y))
}
