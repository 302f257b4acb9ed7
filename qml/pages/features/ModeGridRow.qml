// SPDX-License-Identifier: GPL-3.0-only
pragma ComponentBehavior: Bound

import QtQuick
import Toroid.Models

// A row of the node table: a group of nodes on two lines, or one node on one line.
MouseArea {
    id: root

    required property int index
    required property string name
    required property bool isGroup
    required property bool isOpen
    required property color colour
    required property string count
    required property string hosts
    required property var nodeStates
    required property var marks
    required property string hbm
    required property bool picked
    required property ModeGridColumns columns
    required property bool current
    readonly property string toolTip: isGroup ? [name, hosts, ...nodeStates].join("\n") : ""

    signal toggled

    objectName: name
    height: isGroup ? 36 : 22
    acceptedButtons: Qt.LeftButton | Qt.RightButton
    hoverEnabled: true
    Accessible.role: Accessible.Row
    Accessible.name: [name, count, ...nodeStates].join(" ")

    Rectangle {
        anchors.fill: parent
        color: root.picked ? Theme.selection : "transparent"
        border.color: Theme.accent
        border.width: root.current ? 1 : 0
    }

    Rectangle {
        width: parent.width
        height: 1
        visible: root.isGroup && root.index > 0
        color: Theme.raised
    }

    Rectangle {
        x: 22
        y: root.isGroup ? 5 : 0
        width: root.isGroup ? 4 : 2
        height: parent.height - (root.isOpen ? y : 2 * y)
        color: root.colour
    }

    MouseArea {
        objectName: `open ${root.name}`
        width: 26
        height: parent.height
        visible: root.isGroup
        cursorShape: Qt.PointingHandCursor
        onClicked: root.toggled()

        Caption {
            x: 9
            anchors.verticalCenter: parent.verticalCenter
            rotation: root.isOpen ? 90 : 0
            text: "›"
            muted: true
            font.pointSize: Application.font.pointSize + 3
        }
    }

    Column {
        anchors.verticalCenter: parent.verticalCenter
        x: 33
        width: root.columns.nameWidth - x - 14

        Caption {
            width: parent.width - total.width - 6
            text: root.name
            font.weight: root.isGroup ? Font.DemiBold : Application.font.weight

            Caption {
                id: total

                x: parent.width + 6
                text: root.count
            }
        }

        SmallPrint {
            width: parent.width
            visible: root.isGroup
            text: root.hosts
        }
    }

    Column {
        anchors.verticalCenter: parent.verticalCenter
        x: root.columns.nameWidth
        width: root.columns.stateWidth - 4

        Caption {
            width: parent.width
            text: root.isGroup ? root.nodeStates[0] ?? "" : root.nodeStates.join(" · ")
        }

        SmallPrint {
            width: parent.width
            visible: root.isGroup && text !== ""
            text: root.nodeStates.slice(1).join(" · ")
        }
    }

    Repeater {
        model: root.columns.features.length

        ModeMark {
            required property int index

            x: root.columns.featuresLeft + index * width
            width: root.columns.featureWidth
            height: root.height
            mark: root.marks[index] ?? ModeTable.Absent
            colour: root.columns.features[index]?.isMode ? root.colour : Theme.mutedText
        }
    }

    Caption {
        x: root.columns.hbmLeft
        width: root.columns.hbmWidth
        height: parent.height
        horizontalAlignment: Text.AlignRight
        text: root.hbm
    }
}
