// SPDX-License-Identifier: GPL-3.0-only
pragma ComponentBehavior: Bound

import QtQuick
import Toroid.Models

// Shows how many nodes are booting, waiting to reboot or powered down, and the HBM in use.
Card {
    id: root

    required property ModeSummary summary
    readonly property var totals: summary.totals

    implicitHeight: lines.height + 20

    Column {
        id: lines

        x: 12
        y: 10
        width: parent.width - 24
        spacing: 6

        Repeater {
            model: root.totals.length

            Caption {
                id: name

                required property int index

                width: lines.width
                text: root.totals[index]?.name ?? ""
                muted: true

                Caption {
                    anchors.right: parent.right
                    text: root.totals[name.index]?.value ?? ""
                    font.weight: Font.DemiBold
                }
            }
        }

        Column {
            visible: root.summary.hbmText !== ""
            topPadding: 10
            spacing: 5

            Caption {
                text: qsTr("HBM in use")
                muted: true
            }

            Caption {
                objectName: "hbm"
                width: lines.width
                text: root.summary.hbmText
                font.weight: Font.DemiBold
            }

            Rectangle {
                width: lines.width
                height: 6
                radius: 3
                color: Theme.raised

                Rectangle {
                    width: parent.width * Math.min(root.summary.hbmShare, 1)
                    height: parent.height
                    radius: 3
                    color: Theme.wrapAround
                }
            }
        }
    }
}
