// SPDX-License-Identifier: GPL-3.0-only
import QtQuick
import Toroid.Models

// The tree, with its headline and its scroll bars.
Item {
    id: root

    required property LayoutTree tree
    readonly property point pointer: Qt.point(picture.x + mouse.mouseX, picture.y + mouse.mouseY)
    readonly property string hoverText: mouse.pressed ? "" : picture.hoverText
    readonly property TreeItem treeItem: picture
    readonly property bool hasFocus: picture.activeFocus

    function takeFocus(): void {
        picture.forceActiveFocus();
    }

    TreeItem {
        id: picture
        objectName: "tree"

        anchors.top: headline.bottom
        anchors.bottom: parent.bottom
        anchors.left: parent.left
        anchors.right: parent.right
        anchors.margins: 2
        tree: root.tree
        clip: true
        activeFocusOnTab: true
        Accessible.role: Accessible.Tree
        Accessible.name: qsTr("Entities")

        AreaFrame { area: picture.hoverArea; radius: 3 }

        MouseArea {
            id: mouse

            property point pressPoint
            property point pressOrigin
            property bool isDragging: false
            // The part of a wheel step that hasn't zoomed yet. A touchpad sends much less than a step at a time.
            property real pendingWheelSteps: 0

            anchors.fill: parent
            hoverEnabled: true
            cursorShape: pressed && isDragging ? Qt.ClosedHandCursor : Qt.ArrowCursor

            onPressed: event => {
                picture.forceActiveFocus();
                pressPoint = Qt.point(event.x, event.y);
                pressOrigin = picture.origin;
                isDragging = false;
            }
            onPositionChanged: event => {
                const dx = event.x - pressPoint.x;
                const dy = event.y - pressPoint.y;
                if (pressed && (isDragging || Math.hypot(dx, dy) > 6)) {
                    isDragging = true;
                    picture.scrollTo(Qt.point(pressOrigin.x - dx, pressOrigin.y - dy));
                }
                picture.hoverAt(Qt.point(event.x, event.y));
            }
            onExited: picture.hoverAt(Qt.point(-1, -1))
            onClicked: event => {
                if (!isDragging)
                    picture.clickAt(Qt.point(event.x, event.y));
            }
            onDoubleClicked: event => picture.doubleClickAt(Qt.point(event.x, event.y))
            onWheel: event => {
                if (!(event.modifiers & Qt.ControlModifier)) {
                    picture.scrollTo(Qt.point(picture.origin.x - event.angleDelta.x / 2,
                                              picture.origin.y - event.angleDelta.y / 2));
                    return;
                }
                pendingWheelSteps += event.angleDelta.y / 120;
                const steps = Math.trunc(pendingWheelSteps);
                pendingWheelSteps -= steps;
                if (steps !== 0)
                    picture.zoomAt(Qt.point(event.x, event.y), steps);
            }
        }

        SlimScrollBar {
            anchors.right: parent.right
            height: parent.height
            size: parent.height / Math.max(picture.contentSize.height, parent.height, 1)
            position: picture.origin.y / Math.max(picture.contentSize.height, 1)
            onPositionChanged: {
                if (pressed)
                    picture.scrollTo(Qt.point(picture.origin.x, position * picture.contentSize.height));
            }
        }

        SlimScrollBar {
            anchors.bottom: parent.bottom
            width: parent.width
            orientation: Qt.Horizontal
            size: parent.width / Math.max(picture.contentSize.width, parent.width, 1)
            position: picture.origin.x / Math.max(picture.contentSize.width, 1)
            onPositionChanged: {
                if (pressed)
                    picture.scrollTo(Qt.point(position * picture.contentSize.width, picture.origin.y));
            }
        }
    }

    Caption {
        id: headline
        objectName: "headline"

        x: 10
        y: 4
        width: parent.width - 20
        height: text !== "" ? 24 : 0
        text: root.tree.headline
        font.weight: Font.DemiBold
    }

    // The note on lines that aren't drawn lies over the tree. Shrinking the tree to make room for it would change the
    // counts in the note.
    Card {
        anchors.left: parent.left
        anchors.bottom: parent.bottom
        anchors.margins: 8
        width: omitted.contentWidth + 16
        height: omitted.height + 8
        visible: picture.omittedText !== ""
        color: Theme.raised

        SmallPrint {
            id: omitted
            objectName: "omitted"

            x: 8
            y: 4
            width: root.width - 40
            text: picture.omittedText
            muted: false
            wrapMode: Text.Wrap
        }
    }

    Caption {
        anchors.centerIn: parent
        visible: root.tree.findsNothing
        muted: true
        text: qsTr("No entity has that name")
    }
}
