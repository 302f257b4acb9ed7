// SPDX-License-Identifier: GPL-3.0-only
import QtQuick
import Toroid.Models

// One combination of modes: its nodes and the nodes wanted, as numbers and as bars.
MouseArea {
    id: root

    required property var balance
    required property int numberWidth
    required property bool chosen
    readonly property string name: balance.name ?? ""
    readonly property color colour: balance.colour ?? "transparent"
    readonly property bool isShort: balance.isShort ?? false

    function barWidth(fraction: real): real {
        return fraction > 0 ? Math.max(2, fraction * content.width) : 0;
    }

    objectName: `balance ${name}`
    Accessible.role: Accessible.Row
    Accessible.name: (balance.toolTip ?? "") + (isShort ? `\n${badge.text}` : "")

    Rectangle {
        anchors.fill: parent
        visible: root.chosen
        radius: 5
        color: Theme.selection
    }

    Column {
        id: content

        anchors.verticalCenter: parent.verticalCenter
        x: 8
        width: parent.width - 16
        spacing: 1

        Item {
            width: parent.width
            height: 16

            Row {
                anchors.verticalCenter: parent.verticalCenter
                spacing: 6

                Rectangle {
                    anchors.verticalCenter: parent.verticalCenter
                    width: 10
                    height: 10
                    radius: 2
                    color: root.colour
                }

                Caption {
                    id: title

                    width: Math.min(implicitWidth, content.width - root.numberWidth - nodes.implicitWidth - 26
                                                   - (root.isShort ? badge.width + 6 : 0))
                    text: root.name
                }

                SmallPrint {
                    id: badge

                    anchors.baseline: title.baseline
                    visible: root.isShort
                    text: qsTr("short")
                    color: Theme.warning
                    font.weight: Font.DemiBold
                }
            }

            Caption {
                id: nodes

                anchors.right: parent.right
                anchors.rightMargin: root.numberWidth
                height: parent.height
                text: root.balance.nodes ?? ""
            }

            Caption {
                anchors.right: parent.right
                height: parent.height
                text: root.balance.wanted ?? ""
                color: root.isShort ? Theme.warning : Theme.text
            }
        }

        Item {
            width: parent.width
            height: 11

            ModeBar {
                width: root.barWidth(root.balance.nodesShare ?? 0)
                colour: root.colour
            }

            ModeBar {
                anchors.bottom: parent.bottom
                width: root.barWidth(root.balance.wantedShare ?? 0)
                colour: root.colour
                hollow: true
            }
        }
    }
}
