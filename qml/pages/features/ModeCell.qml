// SPDX-License-Identifier: GPL-3.0-only
import QtQuick
import Toroid.Models

// One cell of the Features page's summary: how many nodes are in these modes, and how many the waiting jobs need.
MouseArea {
    id: root

    required property var cell
    required property bool chosen
    readonly property string key: cell.key ?? ""

    objectName: key
    height: lines.height + 7
    hoverEnabled: true
    cursorShape: Qt.PointingHandCursor
    Accessible.role: Accessible.Cell
    Accessible.name: cell.toolTip ?? ""

    Rectangle {
        anchors.fill: parent
        anchors.margins: 1
        radius: 5
        color: root.cell.isTotal ? Theme.surface : Theme.raised
        border.color: root.chosen ? Theme.text : root.containsMouse ? Theme.mutedText : Theme.raised

        Rectangle {
            anchors.fill: parent
            anchors.margins: 1
            radius: 4
            color: Theme.accent
            opacity: 0.26 * Math.sqrt(root.cell.share ?? 0)
        }
    }

    Column {
        id: lines

        x: 7
        y: 3
        width: parent.width - 13

        SmallPrint {
            width: parent.width
            visible: text !== ""
            text: root.cell.caption ?? ""
        }

        Caption {
            id: nodes

            text: root.cell.nodes ?? ""
            font.weight: Font.DemiBold

            SmallPrint {
                id: idle

                anchors.baseline: parent.baseline
                x: lines.width - width
                visible: x > nodes.width + 2
                text: root.cell.idle ?? ""
            }
        }

        SmallPrint {
            width: parent.width
            text: root.cell.demand || (idle.visible ? "" : idle.text)
            color: root.cell.demand ? Theme.warning : Theme.mutedText
        }
    }
}
