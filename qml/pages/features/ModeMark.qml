// SPDX-License-Identifier: GPL-3.0-only
import QtQuick
import Toroid.Models

// Shows a mode's status on one node. Each status has its own shape, so that it doesn't rely on colour.
Item {
    id: root

    required property int mark

    implicitWidth: 12
    implicitHeight: 12

    Rectangle {
        readonly property bool filled: root.mark !== ModeTable.Requested

        anchors.centerIn: parent
        visible: root.mark !== ModeTable.Absent
        width: root.mark === ModeTable.Available ? 4 : root.mark === ModeTable.Active ? 12 : 9
        height: width
        radius: root.mark === ModeTable.Active || root.mark === ModeTable.Available ? width / 2 : 1
        rotation: 45
        antialiasing: true
        color: !filled ? "transparent" : root.mark === ModeTable.Active ? Theme.accent
             : root.mark === ModeTable.Booting ? Theme.booting : Theme.mutedText
        border.color: Theme.warning
        border.width: filled ? 0 : 1.5
    }
}
