// SPDX-License-Identifier: GPL-3.0-only
import QtQuick

// One midplane of the 2D view. Its square grows as more of it is allocated, and turns into a diamond when it is out of
// service, so that its state doesn't rely on colour.
Item {
    id: root

    required property color fill
    required property color ink
    required property color outline
    required property string label
    required property bool outOfService
    required property real fullness

    Rectangle {
        anchors.centerIn: parent
        width: root.width * (root.outOfService ? 0.74 : 0.42 + 0.58 * Math.sqrt(root.fullness))
        height: width
        radius: width * 0.16
        rotation: root.outOfService ? 45 : 0
        color: root.fill
        antialiasing: true
    }

    Rectangle {
        anchors.fill: parent
        anchors.margins: -2
        visible: root.outline.a > 0
        radius: width * 0.2
        color: "transparent"
        border.color: root.outline
        border.width: 2
    }

    Text {
        anchors.centerIn: parent
        visible: font.pixelSize >= 7 && root.fullness > 0.3
        text: root.label
        color: root.ink
        font.pixelSize: Math.max(1, Math.min(14, root.width * 1.45 / Math.max(4, root.label.length)))
        font.weight: Font.Medium
    }
}
