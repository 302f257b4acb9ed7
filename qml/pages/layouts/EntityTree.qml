// SPDX-License-Identifier: GPL-3.0-only
pragma ComponentBehavior: Bound

import QtQuick
import Toroid.Models

// Shows a layout's entities as an expandable tree.
Card {
    id: root

    required property LayoutTree tree

    highlighted: list.activeFocus

    RowList {
        id: list
        objectName: "entities"

        anchors.fill: parent
        anchors.margins: 3
        model: root.tree
        currentRow: root.tree.currentRow
        Accessible.role: Accessible.Tree
        Accessible.name: qsTr("Entities")

        onMoved: row => root.tree.pick(row)
        Component.onCompleted: root.tree.scrollRequested.connect(reveal)
        Keys.onLeftPressed: root.tree.stepOut()
        Keys.onRightPressed: root.tree.stepIn()
        Keys.onReturnPressed: root.tree.activate()

        delegate: MouseArea {
            id: row

            required property int index
            required property string name
            required property int depth
            required property bool isBranch
            required property bool isExpanded
            required property int parentCount
            required property string value
            required property color colour
            required property bool isMatch
            // Limit the indent, so that a deep tree leaves room for the names.
            readonly property real indent: Math.min(depth * 11, width / 3)

            objectName: name
            width: list.width
            height: list.rowHeight
            Accessible.role: Accessible.TreeItem
            Accessible.name: name

            onDoubleClicked: mouse => mouse.x < swatch.x ? root.tree.toggle(index) : root.tree.activate()
            onClicked: mouse => {
                list.forceActiveFocus();
                if (isBranch && mouse.x < swatch.x)
                    root.tree.toggle(index);
                else
                    root.tree.pick(index);
            }

            Rectangle {
                anchors.fill: parent
                visible: row.index === list.currentRow
                radius: 5
                color: Theme.selection
            }

            Image {
                anchors.verticalCenter: parent.verticalCenter
                x: row.indent + 2
                visible: row.isBranch
                source: "qrc:/icons/chevron.svg"
                sourceSize.width: 14
                sourceSize.height: 14
                rotation: row.isExpanded ? 0 : -90
            }

            Rectangle {
                id: swatch

                anchors.verticalCenter: parent.verticalCenter
                x: row.indent + 18
                width: 9
                height: 9
                radius: 2
                color: row.colour
            }

            Caption {
                id: label

                x: swatch.x + 14
                width: Math.min(implicitWidth, parent.width - x - 10)
                height: parent.height
                text: row.parentCount > 1 ? qsTr("%1 (shared)").arg(row.name) : row.name
                font.weight: row.isMatch ? Font.Bold : Font.Normal
            }

            SmallPrint {
                anchors.fill: parent
                anchors.leftMargin: label.x + label.width + 6
                anchors.rightMargin: 10
                horizontalAlignment: Text.AlignRight
                text: row.value
            }
        }
    }

    Caption {
        anchors.centerIn: parent
        visible: list.count === 0
        muted: true
        text: qsTr("No entity has that name")
    }
}
