// SPDX-License-Identifier: GPL-3.0-only
import QtQuick
import Toroid.Models

Rectangle {
    property bool highlighted: false

    radius: 8
    color: Theme.surface
    border.color: highlighted ? Theme.accent : Theme.border
}
