// SPDX-License-Identifier: GPL-3.0-only
import QtQuick
import QtQuick.Templates as T
import Toroid.Models

// A small button, styled like the widgets' tool buttons. Enter presses it, as Space does.
T.Button {
    id: root

    implicitWidth: Math.max(implicitContentWidth + 14, implicitHeight)
    implicitHeight: 24
    hoverEnabled: true
    Accessible.name: text

    Keys.onReturnPressed: clicked()
    Keys.onEnterPressed: clicked()

    contentItem: SmallPrint {
        horizontalAlignment: Text.AlignHCenter
        elide: Text.ElideNone
        text: root.text
        color: root.highlighted ? Theme.surface : Theme.text
        font.weight: root.highlighted ? Font.DemiBold : Font.Normal
    }

    background: Rectangle {
        radius: 6
        color: root.highlighted ? Theme.accent : root.hovered ? Theme.selection : Theme.raised
        border.width: root.activeFocus ? 1 : 0
        border.color: root.highlighted ? Theme.text : Theme.accent
    }
}
