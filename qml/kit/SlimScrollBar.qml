// SPDX-License-Identifier: GPL-3.0-only
import QtQuick
import QtQuick.Templates as T
import Toroid.Models

// A thin scroll bar that is hidden while the content fits.
T.ScrollBar {
    id: root

    implicitWidth: 10
    implicitHeight: 10
    padding: 2
    minimumSize: 0.08
    visible: size < 1
    hoverEnabled: true

    contentItem: Rectangle {
        radius: 3
        color: root.hovered || root.pressed ? Theme.mutedText : Theme.border
    }
}
