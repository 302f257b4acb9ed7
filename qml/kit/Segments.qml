// SPDX-License-Identifier: GPL-3.0-only
pragma ComponentBehavior: Bound

import QtQuick
import Toroid.Models

// A row of exclusive buttons, styled like the widgets with the role "segment".
Rectangle {
    id: root

    required property list<string> values
    // The buttons' labels, one for each of `values`.
    required property list<string> names
    required property string value

    signal chosen(string value)

    function step(distance: int): void {
        chosen(values[(values.indexOf(value) + distance + values.length) % values.length]);
    }

    implicitHeight: 24
    radius: 6
    color: Theme.raised
    border.color: activeFocus ? Theme.accent : Theme.raised
    activeFocusOnTab: true
    Accessible.role: Accessible.Grouping

    Keys.onLeftPressed: step(-1)
    Keys.onRightPressed: step(1)

    Repeater {
        model: root.values.length

        Rectangle {
            id: segment

            required property int index
            readonly property bool checked: root.values[index] === root.value

            objectName: root.values[index]
            x: 2 + index * width
            y: 2
            width: (root.width - 4) / root.values.length
            height: root.height - 4
            radius: 5
            color: checked ? Theme.selection : "transparent"
            Accessible.role: Accessible.RadioButton
            Accessible.name: root.names[index]
            Accessible.checked: checked

            SmallPrint {
                anchors.fill: parent
                horizontalAlignment: Text.AlignHCenter
                text: root.names[segment.index]
                muted: !segment.checked
            }

            TapHandler {
                onTapped: root.chosen(root.values[segment.index])
            }
        }
    }
}
