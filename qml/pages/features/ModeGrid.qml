// SPDX-License-Identifier: GPL-3.0-only
pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Templates as T
import Toroid.Models

// The table of nodes and their features, with its header, its legend and the totals.
Card {
    id: root

    required property ModeTable table
    required property ModeSummary summary
    property ModeGridRow hoveredRow: null
    readonly property int openButtonWidth: 26
    // The text cells may be elided, so only they have a tooltip.
    readonly property string toolTip: hoveredRow && hoveredRow.mouseX > openButtonWidth
                                      && hoveredRow.mouseX < widths.featuresLeft ? hoveredRow.toolTip : ""

    highlighted: list.activeFocus

    ModeGridColumns {
        id: widths

        table: root.table
        available: root.width - 16
    }

    Item {
        id: header

        x: 2
        width: parent.width - 4
        height: root.table.hasModes ? 36 : 26
        clip: true

        Row {
            x: -list.contentX
            y: header.height - height - 3

            Caption { width: widths.nameWidth; leftPadding: 33; muted: true; text: qsTr("Nodes") }
            Caption { width: widths.stateWidth; muted: true; text: qsTr("State") }

            Repeater {
                model: widths.features

                Caption {
                    id: heading

                    required property var modelData

                    width: widths.featureWidth
                    horizontalAlignment: Text.AlignHCenter
                    text: modelData.name
                    muted: true

                    SmallPrint {
                        y: -height - 1
                        width: heading.modelData.span * widths.featureWidth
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
                width: widths.hbmWidth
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
        anchors.bottomMargin: legend.height + 9
        contentWidth: Math.max(width, widths.hbmLeft + widths.hbmWidth + 12)
        flickableDirection: Flickable.AutoFlickIfNeeded
        model: root.table
        currentRow: root.table.currentRow
        Accessible.role: Accessible.Table
        Accessible.name: qsTr("Nodes and their modes")
        T.ScrollBar.horizontal: SlimScrollBar {}

        onMoved: (row, modifiers) => root.table.moveTo(row, modifiers)
        Component.onCompleted: root.table.scrollRequested.connect(reveal)
        Keys.onLeftPressed: root.table.setOpen(currentRow, false)
        Keys.onRightPressed: root.table.setOpen(currentRow, true)
        Keys.onSpacePressed: event => root.table.pick(currentRow, event.modifiers)
        Keys.onEscapePressed: root.table.pickNone()
        Keys.onReturnPressed: root.table.activate()
        Keys.onMenuPressed: root.table.requestMenu(currentRow, mapToItem(null, widths.featuresLeft, 0))
        Keys.onPressed: event => {
            if (event.matches(StandardKey.SelectAll))
                root.table.pickAll();
            else if (event.matches(StandardKey.Copy))
                root.table.copyPicked();
        }

        delegate: ModeGridRow {
            id: row

            width: list.contentWidth
            columns: widths
            current: list.activeFocus && index === list.currentRow

            onToggled: root.table.setOpen(index, !isOpen)
            onDoubleClicked: isGroup ? toggled() : root.table.activate()
            onClicked: mouse => {
                list.forceActiveFocus();
                if (mouse.button === Qt.RightButton)
                    root.table.requestMenu(index, mapToItem(null, mouse.x, mouse.y));
                else
                    root.table.pick(index, mouse.modifiers);
            }
            onContainsMouseChanged: {
                if (containsMouse || root.hoveredRow === row)
                    root.hoveredRow = containsMouse ? row : null;
            }
        }
    }

    Caption {
        anchors.centerIn: list
        visible: list.count === 0
        muted: true
        text: qsTr("No node fits. Choose All, clear the filter, or click the chosen mode again.")
    }

    Row {
        id: legend

        anchors.left: parent.left
        anchors.bottom: parent.bottom
        anchors.leftMargin: 10
        anchors.bottomMargin: 5
        spacing: 10

        Repeater {
            model: [
                // Of a real cluster, Toroid reads the available features but not the active ones. So without modes,
                // this mark is labelled "Available".
                {mark: ModeTable.Active, text: root.table.hasModes ? qsTr("Active") : qsTr("Available"), shown: true},
                {mark: ModeTable.Available, text: qsTr("Available"), shown: root.table.hasModes},
                {mark: ModeTable.Booting, text: qsTr("Booting into it"), shown: root.table.hasModes},
                {mark: ModeTable.Requested, text: qsTr("Requested"), shown: root.table.hasModes},
                {mark: ModeTable.Partly, text: qsTr("On some"),
                 shown: root.table.hasModes && widths.features.some(column => !column.isMode)}
            ]

            Row {
                id: entry

                required property var modelData

                visible: modelData.shown
                spacing: 4

                ModeMark { height: label.height; mark: entry.modelData.mark }
                SmallPrint { id: label; text: entry.modelData.text }
            }
        }
    }

    ModeTotals {
        anchors.right: parent.right
        anchors.rightMargin: 14
        anchors.top: legend.top
        visible: x > legend.x + legend.width + 8
        summary: root.summary
    }
}
