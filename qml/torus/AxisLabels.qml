// SPDX-License-Identifier: GPL-3.0-only
pragma ComponentBehavior: Bound

import QtQuick
import Toroid.Models

// The labels of the torus's axes, at the positions that the projection gives them.
Item {
    id: root

    required property var labels

    // The model is a count instead of the list, so that the items aren't recreated while the camera moves.
    Repeater {
        model: root.labels.length

        Text {
            required property int index
            readonly property var label: root.labels[index] ?? { text: "", at: Qt.point(0, 0), major: false }

            x: Math.round(label.at.x - width / 2)
            y: Math.round(label.at.y - height / 2)
            text: label.text
            color: label.major ? Theme.text : Theme.mutedText
            font.pixelSize: label.major ? 13 : 11
            font.weight: label.major ? Font.DemiBold : Font.Normal
        }
    }
}
