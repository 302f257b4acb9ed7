// SPDX-License-Identifier: GPL-3.0-only
import QtQuick
import Toroid.Models

// A tooltip that follows the pointer, and flips to the pointer's other side near an edge.
Rectangle {
    id: root

    required property point anchorPoint
    property alias text: label.text

    visible: text !== ""
    x: anchorPoint.x + 18 + width < parent.width ? anchorPoint.x + 18 : Math.max(0, anchorPoint.x - width - 12)
    y: anchorPoint.y + 18 + height < parent.height ? anchorPoint.y + 18 : Math.max(0, anchorPoint.y - height - 12)
    width: label.width + 20
    height: label.height + 12
    radius: 6
    color: Theme.surface
    border.color: Theme.border

    Text {
        id: label

        x: 10
        y: 8
        width: Math.min(implicitWidth, 360)
        textFormat: Text.PlainText
        elide: Text.ElideRight
        lineHeight: 1.2
        color: Theme.text
    }
}
