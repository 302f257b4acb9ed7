// SPDX-License-Identifier: GPL-3.0-only
import QtQuick
import Toroid.Models

// The Features page: a summary of nodes and waiting jobs by mode, above the table of nodes.
Rectangle {
    id: root

    required property ModeSummary summary
    required property ModeTable table

    color: Theme.canvas

    ModeMatrix {
        id: matrix

        anchors.left: parent.left
        anchors.right: totals.left
        anchors.rightMargin: 8
        height: Math.max(totals.implicitHeight, Math.min(implicitHeight, root.height * 0.45))
        summary: root.summary
    }

    ModeTotals {
        id: totals

        anchors.right: parent.right
        width: 176
        height: matrix.height
        summary: root.summary
    }

    ModeGrid {
        anchors.fill: parent
        anchors.topMargin: matrix.height + 8
        table: root.table
    }

    HoverCard {
        anchorPoint: matrix.pointer
        text: matrix.toolTip
    }
}
