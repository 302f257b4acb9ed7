// SPDX-License-Identifier: GPL-3.0-only
pragma ComponentBehavior: Bound

import QtQuick
import Toroid.Models

// The treemap, with a breadcrumb path above it.
Item {
    id: root

    required property LayoutTree tree
    readonly property point pointer: Qt.point(map.x + mouse.mouseX, map.y + mouse.mouseY)
    readonly property string hoverText: map.hoverText
    readonly property bool hasFocus: map.activeFocus

    function takeFocus(): void {
        map.forceActiveFocus();
    }

    Item {
        id: pathBar

        x: 10
        y: 6
        width: parent.width - 20
        height: crumbs.height
        clip: true

        Row {
            id: crumbs

            x: Math.min(0, pathBar.width - width)

            Repeater {
                model: map.path

                Caption {
                    id: crumb

                    required property int index
                    required property string modelData
                    readonly property bool isLast: index === map.path.length - 1

                    objectName: "crumb" + index
                    text: isLast ? modelData : modelData + "  ›  "
                    color: isLast ? Theme.text : Theme.accent

                    MouseArea {
                        anchors.fill: parent
                        visible: !crumb.isLast
                        cursorShape: Qt.PointingHandCursor
                        onClicked: map.zoomOutTo(crumb.index)
                    }
                }
            }
        }
    }

    TreemapItem {
        id: map
        objectName: "treemap"

        anchors.top: pathBar.bottom
        anchors.bottom: parent.bottom
        anchors.left: parent.left
        anchors.right: parent.right
        anchors.margins: 6
        anchors.leftMargin: 8
        tree: root.tree
        Accessible.role: Accessible.Chart
        Accessible.name: qsTr("The treemap")
        activeFocusOnTab: true

        Keys.onLeftPressed: step(Qt.Key_Left)
        Keys.onRightPressed: step(Qt.Key_Right)
        Keys.onUpPressed: step(Qt.Key_Up)
        Keys.onDownPressed: step(Qt.Key_Down)
        Keys.onReturnPressed: zoomToCurrent()
        Keys.onPressed: event => {
            if (event.key === Qt.Key_Backspace)
                map.zoomOutTo(map.path.length - 2);
        }

        AreaFrame { area: map.hoverArea }
        AreaFrame { area: map.currentArea; border.width: 2 }

        MouseArea {
            id: mouse

            anchors.fill: parent
            hoverEnabled: true
            acceptedButtons: Qt.LeftButton | Qt.RightButton
            onPositionChanged: map.hoverAt(Qt.point(mouseX, mouseY))
            onExited: map.hoverAt(Qt.point(-1, -1))
            onDoubleClicked: map.zoomInAt(Qt.point(mouseX, mouseY))
            onClicked: event => {
                map.forceActiveFocus();
                if (event.button === Qt.RightButton)
                    map.zoomOutTo(map.path.length - 2);
                else
                    map.pickAt(Qt.point(mouseX, mouseY));
            }
        }
    }
}
