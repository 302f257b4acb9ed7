// SPDX-License-Identifier: GPL-3.0-only
pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Templates as T
import Toroid.Models

// The table of nodes and their modes, with its header and legend.
Card {
    id: root

    required property ModeTable table
    readonly property var columns: table.columns
    readonly property int nameWidth: Math.min(metrics.advanceWidth(table.longestName), 160) + 26
    readonly property int hbmWidth: table.hasHbm ? Math.max(116, metrics.advanceWidth(qsTr("HBM in use")) + 10) : 0
    readonly property int minConditionWidth: 104
    readonly property int minBootWidth: 118
    readonly property int minModeWidth: Math.max(46, ...columns.map(column => metrics.advanceWidth(column.name) + 10))
    // Spare width goes to the text columns first, and then to the mode columns.
    readonly property int spare: Math.max(0, width - 16 - nameWidth - minConditionWidth - minBootWidth - hbmWidth
                                             - columns.length * minModeWidth)
    readonly property int textPadding: Math.min(Math.floor(spare / 2), 60)
    readonly property int conditionWidth: minConditionWidth + textPadding
    readonly property int bootWidth: minBootWidth + textPadding
    readonly property int modeWidth: minModeWidth + Math.min((spare - 2 * textPadding) / Math.max(columns.length, 1), 40)
    readonly property int modesLeft: nameWidth + conditionWidth + bootWidth
    readonly property int hbmLeft: modesLeft + columns.length * modeWidth

    highlighted: list.activeFocus

    FontMetrics {
        id: metrics
    }

    Item {
        id: header

        x: 2
        width: parent.width - 4
        height: 38
        clip: true

        Row {
            x: -list.contentX
            y: 20

            Caption { width: root.nameWidth; leftPadding: 8; muted: true; text: qsTr("Node") }
            Caption { width: root.conditionWidth; muted: true; text: qsTr("State") }
            Caption { width: root.bootWidth; muted: true; text: qsTr("Boot") }

            Repeater {
                model: root.columns

                Caption {
                    id: heading

                    required property var modelData

                    width: root.modeWidth
                    horizontalAlignment: Text.AlignHCenter
                    text: modelData.name
                    muted: true

                    SmallPrint {
                        y: -height - 2
                        width: heading.modelData.span * root.modeWidth
                        horizontalAlignment: Text.AlignHCenter
                        visible: text !== ""
                        text: heading.modelData.group

                        Rectangle {
                            x: 5
                            y: parent.height
                            width: parent.width - 10
                            height: 1
                            color: Theme.border
                        }
                    }
                }
            }

            Caption {
                width: root.hbmWidth
                horizontalAlignment: Text.AlignRight
                muted: true
                text: qsTr("HBM in use")
            }
        }

        Rectangle {
            anchors.bottom: parent.bottom
            width: parent.width
            height: 1
            color: Theme.border
        }
    }

    RowList {
        id: list
        objectName: "nodes"

        anchors.fill: parent
        anchors.margins: 2
        anchors.topMargin: header.height
        anchors.bottomMargin: legend.height + 10
        contentWidth: Math.max(width, root.hbmLeft + root.hbmWidth + 12)
        flickableDirection: Flickable.AutoFlickIfNeeded
        model: root.table
        currentRow: root.table.currentRow
        Accessible.role: Accessible.Table
        Accessible.name: qsTr("Nodes and their modes")
        T.ScrollBar.horizontal: SlimScrollBar {}

        onMoved: (row, modifiers) => root.table.moveTo(row, modifiers)
        Component.onCompleted: root.table.scrollRequested.connect(reveal)
        Keys.onSpacePressed: event => root.table.pick(currentRow, event.modifiers)
        Keys.onEscapePressed: root.table.pickNone()
        Keys.onReturnPressed: root.table.activate()
        Keys.onMenuPressed: root.table.requestMenu(currentRow, mapToItem(null, root.modesLeft, 0))
        Keys.onPressed: event => {
            if (event.matches(StandardKey.SelectAll))
                root.table.pickAll();
        }

        delegate: MouseArea {
            id: row

            required property int index
            required property string name
            required property string condition
            required property color conditionColour
            required property string boot
            required property var marks
            required property string hbm
            required property bool picked

            objectName: name
            width: list.contentWidth
            height: list.rowHeight
            acceptedButtons: Qt.LeftButton | Qt.RightButton
            Accessible.role: Accessible.Row
            Accessible.name: `${name} ${condition} ${boot}`

            onDoubleClicked: root.table.activate()
            onClicked: mouse => {
                list.forceActiveFocus();
                if (mouse.button === Qt.RightButton)
                    root.table.requestMenu(index, mapToItem(null, mouse.x, mouse.y));
                else
                    root.table.pick(index, mouse.modifiers);
            }

            Rectangle {
                anchors.fill: parent
                color: row.picked ? Theme.selection : "transparent"
                border.color: Theme.accent
                border.width: list.activeFocus && row.index === list.currentRow ? 1 : 0
            }

            Row {
                anchors.verticalCenter: parent.verticalCenter

                Caption { width: root.nameWidth; leftPadding: 8; text: row.name }
                Caption { width: root.conditionWidth; color: row.conditionColour; text: row.condition }
                Caption { width: root.bootWidth; text: row.boot }
            }

            Repeater {
                model: root.columns.length

                ModeMark {
                    required property int index

                    x: root.modesLeft + index * root.modeWidth
                    width: root.modeWidth
                    height: row.height
                    mark: row.marks[index] ?? ModeTable.Absent
                }
            }

            Caption {
                x: root.hbmLeft
                width: root.hbmWidth
                height: parent.height
                horizontalAlignment: Text.AlignRight
                text: row.hbm
            }
        }
    }

    Caption {
        anchors.centerIn: list
        visible: list.count === 0
        muted: true
        text: qsTr("No node fits. Choose All, clear the filter, or click the chosen cell again.")
    }

    Row {
        id: legend

        anchors.left: parent.left
        anchors.bottom: parent.bottom
        anchors.leftMargin: 10
        anchors.bottomMargin: 6
        spacing: 5

        ModeMark { height: legend.height; mark: ModeTable.Active }
        SmallPrint { rightPadding: 10; text: qsTr("Active") }
        ModeMark { height: legend.height; mark: ModeTable.Available }
        SmallPrint { rightPadding: 10; text: qsTr("Available") }
        ModeMark { height: legend.height; mark: ModeTable.Booting }
        SmallPrint { rightPadding: 10; text: qsTr("Booting into it") }
        ModeMark { height: legend.height; mark: ModeTable.Requested }
        SmallPrint { text: qsTr("Requested") }
    }
}
