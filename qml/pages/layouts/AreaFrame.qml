// SPDX-License-Identifier: GPL-3.0-only
import QtQuick
import Toroid.Models

// Outlines an area of a picture. An empty area hides it.
Rectangle {
    required property rect area

    x: area.x - 1
    y: area.y - 1
    width: area.width + 1
    height: area.height + 1
    visible: area.width > 0
    color: "transparent"
    border.color: Theme.text

    // A second outline in a contrasting colour keeps the frame visible on any tile.
    Rectangle {
        anchors.fill: parent
        anchors.margins: -1
        color: "transparent"
        border.color: Theme.surface
    }
}
