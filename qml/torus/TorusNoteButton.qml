// SPDX-License-Identifier: GPL-3.0-only
import QtQuick
import Toroid.Models

// A button of TorusNote. Beside its text, it shows its keyboard shortcut, `key`.
Rectangle {
    id: root

    required property string text
    required property string key

    signal clicked

    width: content.width + 18
    height: 26
    radius: 6
    color: pointer.containsMouse ? Theme.selection : Theme.raised
    Accessible.role: Accessible.Button
    Accessible.name: text
    Accessible.onPressAction: root.clicked()

    Row {
        id: content

        anchors.centerIn: parent
        spacing: 8

        Caption {
            text: root.text
        }

        Caption {
            text: root.key
            muted: true
        }
    }

    MouseArea {
        id: pointer

        anchors.fill: parent
        hoverEnabled: true
        cursorShape: Qt.PointingHandCursor
        onClicked: root.clicked()
    }
}
