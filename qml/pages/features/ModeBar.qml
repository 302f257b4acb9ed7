// SPDX-License-Identifier: GPL-3.0-only
import QtQuick
import Toroid.Models

// A bar in a mode's colour: solid for the nodes that have the mode, and hollow for those that are wanted.
Rectangle {
    required property color colour
    property bool hollow: false

    height: 5
    radius: 1.5
    color: hollow ? Qt.alpha(colour, 0.15) : colour
    border.color: Qt.tint(colour, Qt.alpha(Theme.text, 0.25))
    border.width: hollow ? 1 : 0
}
