// SPDX-License-Identifier: GPL-3.0-only
import QtQuick
import Toroid.Models

// A rounded panel. Its border takes the accent colour while it is highlighted.
Rectangle {
    property bool highlighted: false

    radius: 8
    color: Theme.surface
    border.color: highlighted ? Theme.accent : Theme.border
}
