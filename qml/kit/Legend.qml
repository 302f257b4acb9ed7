// SPDX-License-Identifier: GPL-3.0-only
pragma ComponentBehavior: Bound

import QtQuick
import Toroid.Models

// A wrapping row of legend entries. An entry that names a job can be clicked.
Flow {
    id: root

    required property var entries

    signal jobClicked(int job)

    spacing: 14

    Repeater {
        model: root.entries

        Row {
            id: entry

            required property var modelData

            spacing: 6

            LegendGlyph {
                anchors.verticalCenter: parent.verticalCenter
                kind: entry.modelData.glyph
                colour: entry.modelData.colour
            }

            Text {
                text: entry.modelData.text
                textFormat: Text.PlainText
                color: hover.hovered ? Theme.text : Theme.mutedText
            }

            HoverHandler {
                id: hover

                enabled: entry.modelData.job > 0
                cursorShape: Qt.PointingHandCursor
            }

            TapHandler {
                enabled: entry.modelData.job > 0
                onTapped: root.jobClicked(entry.modelData.job)
            }
        }
    }
}
