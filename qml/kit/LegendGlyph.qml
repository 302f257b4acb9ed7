// SPDX-License-Identifier: GPL-3.0-only
import QtQuick

// The symbol in front of a legend entry's text.
Item {
    id: root

    // One of box, dot, diamond, frame, line, bar, tab and arc, or empty for no glyph.
    required property string kind
    required property color colour
    readonly property bool hollow: kind === "frame" || kind === "arc"

    visible: kind !== ""
    width: kind === "line" || kind === "bar" || kind === "arc" ? 18 : 14
    height: kind === "arc" ? 9 : 14
    clip: kind === "arc"

    Rectangle {
        anchors.centerIn: parent
        anchors.verticalCenterOffset: root.kind === "arc" ? 5 : 0
        width: root.kind === "dot" ? 7 : root.kind === "diamond" || root.kind === "tab" ? 10 : root.width
        height: root.kind === "line" ? 2 : root.kind === "bar" ? 4 : width
        radius: root.kind === "arc" ? 9 : 2.5
        rotation: root.kind === "diamond" ? 45 : root.kind === "bar" ? 12 : 0
        color: root.hollow ? "transparent" : root.colour
        border.color: root.colour
        border.width: root.hollow ? 2 : 0
        antialiasing: true

        Rectangle {
            visible: root.kind === "tab"
            anchors.left: parent.right
            anchors.verticalCenter: parent.verticalCenter
            width: 4
            height: 4
            color: root.colour
        }
    }
}
