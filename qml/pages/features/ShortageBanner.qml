// SPDX-License-Identifier: GPL-3.0-only
import QtQuick
import QtQuick.Templates as T
import Toroid.Models

// Says which mode is short, and offers the reboots that would relieve it.
Card {
    id: root

    required property ModeSummary summary

    height: lines.height + 12
    color: summary.hasShortage ? Qt.tint(Theme.surface, Qt.alpha(Theme.warning, 0.12)) : Theme.surface
    border.color: summary.hasShortage ? Qt.alpha(Theme.warning, 0.6) : Theme.border

    Column {
        id: lines

        x: 12
        y: 6
        width: (remedy.visible ? remedy.x : root.width) - 24

        Caption {
            objectName: "headline"
            width: parent.width
            text: root.summary.headline
            color: root.summary.hasShortage ? Theme.warning : Theme.text
            font.weight: Font.DemiBold
            font.pointSize: Application.font.pointSize + 2
            Accessible.role: Accessible.StaticText
            Accessible.name: `${text}. ${root.summary.explanation}`
        }

        SmallPrint {
            width: parent.width
            text: root.summary.explanation
            muted: false
            wrapMode: Text.Wrap
            maximumLineCount: 3
        }
    }

    T.Button {
        id: remedy
        objectName: "remedy"

        anchors.right: parent.right
        anchors.rightMargin: 10
        anchors.verticalCenter: parent.verticalCenter
        width: implicitContentWidth + 24
        height: 28
        visible: text !== ""
        text: root.summary.remedyText
        hoverEnabled: true
        Accessible.role: Accessible.Button
        Accessible.name: text

        onClicked: root.summary.remedyRequested()
        Keys.onReturnPressed: root.summary.remedyRequested()

        contentItem: Caption {
            horizontalAlignment: Text.AlignHCenter
            text: remedy.text
        }

        background: Rectangle {
            radius: 6
            color: remedy.down ? Theme.selection : Theme.raised
            border.color: remedy.visualFocus ? Theme.accent : remedy.hovered ? Theme.mutedText : Theme.border
        }
    }
}
