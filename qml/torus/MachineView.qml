// SPDX-License-Identifier: GPL-3.0-only
import QtQuick
import Toroid.Models

// The torus view, with its labels, legend, tooltip, and mouse and keyboard handling.
Rectangle {
    id: root

    required property TorusProjection projection
    // True for a picture alone, without labels, legend or input.
    property bool bare: false
    readonly property TorusModel torus: projection.torus

    color: Theme.canvas
    focus: true
    enabled: !bare
    Accessible.role: Accessible.Chart
    Accessible.name: qsTr("The torus")

    onProjectionChanged: picture.show(projection)

    Keys.onLeftPressed: projection.drag(Qt.point(-20, 0))
    Keys.onRightPressed: projection.drag(Qt.point(20, 0))
    Keys.onUpPressed: projection.drag(Qt.point(0, -20))
    Keys.onDownPressed: projection.drag(Qt.point(0, 20))
    Keys.onEscapePressed: torus.select(-1)
    Keys.onReturnPressed: torus.activate()
    Keys.onPressed: event => {
        const centre = Qt.point(viewport.width / 2, viewport.height / 2);
        const dimension = [Qt.Key_A, Qt.Key_X, Qt.Key_Y, Qt.Key_Z].indexOf(event.key);
        if (dimension >= 0 && !(event.modifiers & (Qt.ControlModifier | Qt.AltModifier)))
            torus.step(dimension, (event.modifiers & Qt.ShiftModifier) !== 0);
        else if (event.key === Qt.Key_Plus || event.key === Qt.Key_Equal)
            projection.zoomBy(1.25, centre);
        else if (event.key === Qt.Key_Minus)
            projection.zoomBy(0.8, centre);
        else if (event.key === Qt.Key_Home)
            projection.reset();
    }

    Item {
        id: viewport
        objectName: "viewport"

        anchors.fill: parent
        anchors.bottomMargin: root.bare ? 0 : legend.height + 16
        clip: true

        Binding {
            target: root.projection
            property: "viewSize"
            value: Qt.size(viewport.width, viewport.height)
            restoreMode: Binding.RestoreNone
        }

        // The view is loaded by file name, so that Qt Quick 3D is never loaded on a computer without OpenGL.
        Loader {
            id: picture

            function show(projection: TorusProjection): void {
                setSource(projection instanceof Projection3D ? "Torus3D.qml" : "FlatTorus.qml", { projection });
            }

            anchors.fill: parent
            Component.onCompleted: show(root.projection)
        }

        AxisLabels {
            labels: root.bare ? [] : root.projection.labels
        }

        TorusPointer {
            id: pointer

            anchors.fill: parent
            projection: root.projection
            onPressed: root.forceActiveFocus()
        }
    }

    Legend {
        id: legend

        anchors.left: parent.left
        anchors.right: parent.right
        anchors.bottom: parent.bottom
        anchors.leftMargin: 16
        anchors.rightMargin: 16
        anchors.bottomMargin: 10
        entries: root.bare ? [] : root.torus.legend
        onJobClicked: job => root.torus.selectJob(job)
    }

    HoverCard {
        anchorPoint: Qt.point(pointer.mouseX, pointer.mouseY)
        text: root.torus.hoverText
    }
}
