// SPDX-License-Identifier: GPL-3.0-only
pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Templates as T
import Toroid.Models

// The summary's grid of ModeCells. The repeaters use counts as their models, so that a running clock updates the cells'
// text without recreating them.
Card {
    id: root

    required property ModeSummary summary
    readonly property var rows: summary.rows
    readonly property int titleWidth: summary.headings.length > 0 ? 62 : 110
    readonly property real cellWidth: Math.max(84, (width - titleWidth - 16) / Math.max(summary.columnCount, 4))
    readonly property point pointer: hover.point.position
    property ModeCell hovered: null
    readonly property string toolTip: hovered?.cell.toolTip ?? ""

    implicitHeight: grid.height + 12
    activeFocusOnTab: true
    highlighted: activeFocus
    Accessible.role: Accessible.Table
    Accessible.name: qsTr("Nodes and waiting jobs by mode")

    Keys.onLeftPressed: summary.step(-1)
    Keys.onRightPressed: summary.step(1)
    Keys.onEscapePressed: summary.chosen = ""

    HoverHandler {
        id: hover
    }

    Flickable {
        anchors.fill: parent
        anchors.margins: 6
        anchors.leftMargin: 10
        contentWidth: grid.width
        contentHeight: grid.height
        boundsBehavior: Flickable.StopAtBounds
        clip: true
        T.ScrollBar.vertical: SlimScrollBar {}
        T.ScrollBar.horizontal: SlimScrollBar {}

        Column {
            id: grid

            Row {
                visible: root.summary.headings.length > 0
                leftPadding: root.titleWidth

                Repeater {
                    model: root.summary.headings.length

                    Caption {
                        required property int index

                        width: root.cellWidth
                        height: 18
                        leftPadding: 7
                        text: root.summary.headings[index] ?? ""
                        muted: true
                    }
                }
            }

            Repeater {
                model: root.rows.length

                Row {
                    id: row

                    required property int index
                    readonly property var cells: root.rows[index]?.cells ?? []

                    Caption {
                        anchors.verticalCenter: parent.verticalCenter
                        width: root.titleWidth
                        rightPadding: 6
                        text: root.rows[row.index]?.title ?? ""
                        muted: true
                    }

                    Repeater {
                        model: row.cells.length

                        ModeCell {
                            id: cell

                            required property int index

                            width: root.cellWidth
                            cell: row.cells[index] ?? ({})
                            chosen: key === root.summary.chosen
                            onClicked: root.summary.chosen = chosen ? "" : key
                            onContainsMouseChanged: {
                                if (containsMouse || root.hovered === cell)
                                    root.hovered = containsMouse ? cell : null;
                            }
                        }
                    }
                }
            }
        }
    }
}
