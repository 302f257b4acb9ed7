// SPDX-License-Identifier: GPL-3.0-only
import QtQuick
import QtQuick.Templates as T
import Toroid.Models

// The Features page: which mode is short, the modes now and over time, and the table of nodes.
Rectangle {
    id: root

    required property ModeSummary summary
    required property ModeTable table
    required property ModeTrend trend

    color: Theme.canvas

    T.SplitView {
        anchors.fill: parent
        orientation: Qt.Vertical

        handle: Item {
            implicitHeight: 8
        }

        Item {
            visible: root.table.hasModes
            T.SplitView.minimumHeight: 170
            T.SplitView.preferredHeight: Math.min(Math.round(root.height * 0.53), 380)

            ShortageBanner {
                id: banner

                width: parent.width
                summary: root.summary
            }

            ModeBalances {
                id: balances

                anchors.top: banner.bottom
                anchors.topMargin: 8
                anchors.bottom: parent.bottom
                width: Math.max(280, Math.min(Math.round(parent.width * 0.34), 420))
                summary: root.summary
            }

            ModeHistoryCard {
                id: history

                anchors.top: balances.top
                anchors.bottom: parent.bottom
                anchors.left: balances.right
                anchors.leftMargin: 8
                anchors.right: parent.right
                trend: root.trend
                chosenModes: root.summary.chosen
            }
        }

        ModeGrid {
            id: grid

            T.SplitView.minimumHeight: 110
            T.SplitView.fillHeight: true
            table: root.table
            summary: root.summary
        }
    }

    HoverHandler {
        id: hover
    }

    HoverCard {
        anchorPoint: history.toolTip !== "" ? history.toolTipPoint : hover.point.position
        text: history.toolTip || balances.toolTip || grid.toolTip
    }
}
