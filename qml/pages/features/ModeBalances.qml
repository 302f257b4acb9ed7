// SPDX-License-Identifier: GPL-3.0-only
pragma ComponentBehavior: Bound

import QtQuick
import Toroid.Models

// Lists how many nodes each mode has and how many waiting jobs want. It is also the legend of the page's colours. The
// list's model is only the number of rows, so that a running clock updates the rows without recreating them.
Card {
    id: root

    required property ModeSummary summary
    readonly property var rows: summary.rows
    readonly property int numberWidth: 66
    readonly property int hoveredRow: hover.hovered ? list.indexAt(1, hover.point.position.y + list.contentY) : -1
    readonly property string toolTip: rows[hoveredRow]?.toolTip ?? ""

    highlighted: list.activeFocus

    Caption {
        x: 12
        y: 7
        text: qsTr("Modes now")
        font.weight: Font.DemiBold
    }

    Row {
        anchors.right: parent.right
        anchors.rightMargin: 12
        y: 8

        Repeater {
            model: [qsTr("Nodes"), qsTr("Wanted")]

            SmallPrint {
                id: heading

                required property int index
                required property string modelData

                width: root.numberWidth
                horizontalAlignment: Text.AlignRight
                text: modelData

                ModeBar {
                    anchors.verticalCenter: parent.verticalCenter
                    x: heading.width - heading.contentWidth - width - 4
                    width: 11
                    colour: Theme.mutedText
                    hollow: heading.index === 1
                }
            }
        }
    }

    RowList {
        id: list
        objectName: "balances"

        anchors.fill: parent
        anchors.margins: 4
        anchors.topMargin: 27
        model: root.rows.length
        currentRow: root.rows.findIndex(row => row.name === root.summary.chosen)
        Accessible.role: Accessible.Table
        Accessible.name: qsTr("Nodes and waiting jobs by mode")

        onMoved: row => root.summary.step(row - currentRow)
        onCurrentRowChanged: reveal(currentRow)
        Keys.onEscapePressed: root.summary.chosen = ""

        HoverHandler {
            id: hover

            parent: list
            cursorShape: Qt.PointingHandCursor
        }

        delegate: ModeBalanceRow {
            required property int index

            width: list.width
            height: Math.max(32, Math.min(list.height / list.count, 44))
            balance: root.rows[index] ?? ({})
            numberWidth: root.numberWidth
            chosen: index === list.currentRow
            onClicked: root.summary.chosen = chosen ? "" : name
        }
    }
}
