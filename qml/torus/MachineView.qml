// SPDX-License-Identifier: GPL-3.0-only
import QtQuick
import Toroid.Models

// The torus view, with its note, legend, tooltip, and mouse and keyboard handling.
Rectangle {
    id: root

    required property TorusProjection projection
    // True for a picture alone, without note, legend or input.
    property bool bare: false
    readonly property TorusModel torus: projection.torus

    color: Theme.canvas
    focus: true
    enabled: !bare
    Accessible.role: Accessible.Chart
    Accessible.name: qsTr("The torus")

    onProjectionChanged: scene.show(projection)

    Keys.onLeftPressed: projection.drag(Qt.point(-20, 0))
    Keys.onRightPressed: projection.drag(Qt.point(20, 0))
    Keys.onUpPressed: projection.drag(Qt.point(0, -20))
    Keys.onDownPressed: projection.drag(Qt.point(0, 20))
    Keys.onEscapePressed: torus.select(-1)
    Keys.onReturnPressed: torus.activate()
    Keys.onEnterPressed: torus.activate()
    Keys.onPressed: event => {
        const centre = Qt.point(viewport.width / 2, viewport.height / 2);
        const withShift = (event.modifiers & Qt.ShiftModifier) !== 0;
        const dimension = [Qt.Key_A, Qt.Key_X, Qt.Key_Y, Qt.Key_Z].indexOf(event.key);
        if (event.modifiers & (Qt.ControlModifier | Qt.AltModifier))
            return;
        if (dimension >= 0)
            torus.step(dimension, withShift);
        else if (event.key === Qt.Key_Plus || event.key === Qt.Key_Equal)
            projection.zoomBy(1.25, centre);
        else if (event.key === Qt.Key_Minus)
            projection.zoomBy(0.8, centre);
        else if (event.key === Qt.Key_Home)
            projection.reset();
        else if (event.key === Qt.Key_S)
            torus.sliceNextDimension();
        else if (event.key === Qt.Key_PageUp || event.key === Qt.Key_PageDown)
            torus.moveSlice(event.key === Qt.Key_PageUp ? 1 : -1);
        else if (event.key === Qt.Key_I)
            torus.isolating = !torus.isolating;
        else if (event.key === Qt.Key_W)
            torus.stepPlace(withShift ? -1 : 1);
        else if (event.key === Qt.Key_R)
            torus.requestReservation();
        else if (event.key === Qt.Key_B)
            torus.requestBlock();
    }

    Item {
        id: viewport
        objectName: "viewport"

        anchors.fill: parent
        clip: true

        // The note and the legend change height during a drag. The margins follow only afterwards, so that the picture
        // stays under the pointer.
        Binding {
            when: !pointer.pressed
            restoreMode: Binding.RestoreNone
            target: viewport.anchors
            property: "topMargin"
            value: note.visible ? note.y + note.height + 4 : 0
        }

        Binding {
            when: !pointer.pressed
            restoreMode: Binding.RestoreNone
            target: viewport.anchors
            property: "bottomMargin"
            value: root.bare ? 0 : legend.height + sharedCells.height + 12
        }

        Binding {
            target: root.projection
            property: "viewSize"
            value: Qt.size(viewport.width, viewport.height)
            restoreMode: Binding.RestoreNone
        }

        FlatTorus {
            anchors.fill: parent
            projection: root.projection as Projection2D
            visible: projection !== null
        }

        // The scene is loaded by file name, so that Qt Quick 3D is never loaded on a computer without OpenGL.
        // It is hidden and never unloaded, because Qt 6.10.0 crashes when a View3D leaves a window that stays open.
        Loader {
            id: scene

            function show(projection: TorusProjection): void {
                if (projection instanceof Projection3D && status === Loader.Null)
                    setSource("Torus3D.qml", { projection });
            }

            anchors.fill: parent
            visible: root.projection instanceof Projection3D
            Component.onCompleted: show(root.projection)
        }

        TorusOverlay {
            anchors.fill: parent
            projection: root.projection
        }

        TorusPointer {
            id: pointer

            anchors.fill: parent
            projection: root.projection
            onPressed: root.forceActiveFocus()
        }
    }

    TorusNote {
        id: note

        x: 16
        y: 4
        width: parent.width - 2 * x
        torus: root.torus
        onFocusReturnRequested: root.forceActiveFocus()
    }

    SharedCellList {
        id: sharedCells

        anchors.left: legend.left
        anchors.right: legend.right
        anchors.bottom: legend.top
        visible: !root.bare
        torus: root.torus
    }

    Legend {
        id: legend

        // The entries for the bars and tabs in the picture. The projection notifies of showsBars and showsTabs at every
        // move, so they are copied below, and this list is rebuilt only when one really changes.
        readonly property var markEntries: Array.of(
            { shown: showsBars, text: qsTr("One job or block"), colour: Theme.mutedText, glyph: "bar", job: 0 },
            { shown: showsTabs, text: qsTr("Wraps around"), colour: Theme.mutedText, glyph: "tab", job: 0 }
        ).filter(entry => entry.shown)
        readonly property bool showsBars: root.projection.showsBars
        readonly property bool showsTabs: root.projection.showsTabs

        anchors.left: parent.left
        anchors.right: parent.right
        anchors.bottom: parent.bottom
        anchors.leftMargin: 16
        anchors.rightMargin: 16
        anchors.bottomMargin: 8
        entries: root.bare ? [] : Array.from(root.torus.legend).concat(markEntries)
        onJobClicked: job => root.torus.selectJob(job)
    }

    HoverCard {
        anchorPoint: Qt.point(pointer.mouseX, viewport.y + pointer.mouseY)
        text: pointer.containsMouse ? root.torus.hoverText : ""
    }
}
