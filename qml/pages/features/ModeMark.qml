// SPDX-License-Identifier: GPL-3.0-only
import QtQuick
import Toroid.Models

// Shows a feature's status on a row's nodes. Each status has its own shape, so that it doesn't rely on colour.
Item {
    id: root

    required property int mark
    property color colour: Theme.mutedText

    implicitWidth: 12
    implicitHeight: 12

    Rectangle {
        readonly property bool hollow: root.mark === ModeTable.Requested || root.mark === ModeTable.Partly
        readonly property bool diamond: root.mark === ModeTable.Requested || root.mark === ModeTable.Booting

        anchors.centerIn: parent
        visible: root.mark !== ModeTable.Absent
        width: root.mark === ModeTable.Available ? 4 : diamond ? 9 : 12
        height: width
        radius: diamond ? 1 : width / 2
        rotation: 45
        antialiasing: true
        color: hollow ? "transparent" : root.mark === ModeTable.Available ? Theme.mutedText : root.colour
        border.color: diamond ? Theme.text : root.colour
        border.width: hollow ? 1.5 : 0
    }
}
