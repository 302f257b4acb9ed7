// SPDX-License-Identifier: GPL-3.0-only
import QtQuick
import Toroid.Models

// Handles hovering, clicks, drags and the wheel for the 2D and 3D torus views.
MouseArea {
    id: root

    required property TorusProjection projection
    property point lastPoint
    property bool dragging: false
    // True while a drag selects a box of midplanes. Such a drag needs Ctrl, except while the Draw Box tool is on and in
    // the block designer.
    property bool selectingBox: false
    readonly property bool alwaysDrawsBoxes: projection.torus.sketching || projection.torus.drawsBoxes

    acceptedButtons: Qt.LeftButton | Qt.RightButton | Qt.MiddleButton
    hoverEnabled: true
    cursorShape: dragging ? Qt.ClosedHandCursor : projection.torus.hovered < 0 ? Qt.ArrowCursor
        : alwaysDrawsBoxes ? Qt.CrossCursor : Qt.PointingHandCursor

    onPressed: mouse => {
        lastPoint = Qt.point(mouse.x, mouse.y);
        const midplane = projection.midplaneAt(lastPoint);
        selectingBox = midplane >= 0 && mouse.button === Qt.LeftButton
            && (alwaysDrawsBoxes || (mouse.modifiers & Qt.ControlModifier) !== 0);
        if (selectingBox)
            projection.torus.startBox(midplane);
    }
    onDoubleClicked: mouse => {
        if (!projection.torus.sketching && projection.midplaneAt(Qt.point(mouse.x, mouse.y)) >= 0)
            projection.torus.activate();
    }
    onExited: projection.torus.setHovered(-1, -1)

    onPositionChanged: mouse => {
        if (selectingBox) {
            projection.torus.setHovered(-1, -1);
            projection.torus.extendBox(projection.midplaneAt(Qt.point(mouse.x, mouse.y)),
                                       (mouse.modifiers & Qt.ShiftModifier) !== 0);
            return;
        }
        const distance = Qt.point(mouse.x - lastPoint.x, mouse.y - lastPoint.y);
        // A movement of a few pixels still counts as a click.
        dragging = pressed && (dragging || Math.abs(distance.x) + Math.abs(distance.y) > 4);
        const point = Qt.point(mouse.x, mouse.y);
        projection.torus.setHovered(dragging ? -1 : projection.midplaneAt(point), dragging ? -1 : projection.areaAt(point));
        if (!dragging)
            return;
        lastPoint = point;
        if (pressedButtons === Qt.LeftButton && !(mouse.modifiers & Qt.ShiftModifier))
            projection.drag(distance);
        else
            projection.pan(distance);
    }

    onReleased: mouse => {
        const midplane = projection.midplaneAt(Qt.point(mouse.x, mouse.y));
        const clicked = !selectingBox && !dragging && mouse.button === Qt.LeftButton;
        if (selectingBox && projection.torus.sketching)
            projection.torus.activate();
        else if (clicked && (mouse.modifiers & Qt.ShiftModifier))
            projection.torus.extendBox(midplane, false);
        else if (clicked)
            projection.torus.select(midplane, projection.areaAt(Qt.point(mouse.x, mouse.y)));
        selectingBox = false;
        dragging = false;
        // Hide the tooltip, because it would cover the new selection.
        projection.torus.setHovered(-1, -1);
    }

    // No release comes if the view is hidden or loses the mouse during a drag.
    onCanceled: {
        selectingBox = false;
        dragging = false;
    }

    onWheel: wheel => projection.zoomBy(Math.pow(1.0015, wheel.angleDelta.y), Qt.point(wheel.x, wheel.y))
}
