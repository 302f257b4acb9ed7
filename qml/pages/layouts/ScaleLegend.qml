// SPDX-License-Identifier: GPL-3.0-only
import QtQuick

// A legend with a colour scale for numbers, and swatches for other values.
Row {
    id: root

    required property var legend

    spacing: 14

    Row {
        id: colourScale

        visible: root.legend.low !== ""
        spacing: 6

        Caption { muted: true; text: root.legend.low }

        Rectangle {
            anchors.verticalCenter: parent.verticalCenter
            width: 80
            height: 9
            radius: 2

            gradient: Gradient {
                orientation: Gradient.Horizontal

                GradientStop { position: 0; color: root.legend.stops[0] }
                GradientStop { position: 0.25; color: root.legend.stops[1] }
                GradientStop { position: 0.5; color: root.legend.stops[2] }
                GradientStop { position: 0.75; color: root.legend.stops[3] }
                GradientStop { position: 1; color: root.legend.stops[4] }
            }
        }

        Caption { muted: true; text: root.legend.high }
    }

    Legend {
        width: root.width - (colourScale.visible ? colourScale.width + root.spacing : 0)
        spacing: 8
        entries: root.legend.entries
    }
}
