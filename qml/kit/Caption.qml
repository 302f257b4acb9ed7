// SPDX-License-Identifier: GPL-3.0-only
import QtQuick
import Toroid.Models

// One line of plain text, elided if it doesn't fit.
Text {
    property bool muted: false

    textFormat: Text.PlainText
    elide: Text.ElideRight
    verticalAlignment: Text.AlignVCenter
    color: muted ? Theme.mutedText : Theme.text
    font.preferShaping: false
}
