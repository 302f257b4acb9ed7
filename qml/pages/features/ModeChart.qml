// SPDX-License-Identifier: GPL-3.0-only
import QtQuick
import Toroid.Models

// One titled chart of the modes over time, with its cursor. A click moves the time bar to the cursor.
Item {
    id: root

    required property string title
    // What the line over the chart's bands stands for, such as "all nodes".
    required property string lineName
    property alias trend: chart.trend
    property alias showsDemand: chart.showsDemand
    property alias highlighted: chart.highlighted
    property alias sample: chart.sample
    readonly property alias sampleCount: chart.sampleCount
    readonly property alias sampleText: chart.sampleText
    readonly property alias hovered: pointer.containsMouse
    readonly property real cursorX: chart.cursorArea.x

    // The pointer is over this sample, or over none if it is -1.
    signal pointed(int sample)

    function seekToSample(): void {
        chart.seekToSample();
    }

    visible: chart.sampleCount > 0

    SmallPrint {
        id: heading

        x: 38
        width: parent.width - x
        text: root.title
        muted: false
    }

    SmallPrint {
        anchors.right: parent.right
        visible: x - 20 > heading.x + heading.contentWidth
        text: root.lineName

        Rectangle {
            anchors.verticalCenter: parent.verticalCenter
            x: -width - 4
            width: 12
            height: 1
            color: Theme.text
        }
    }

    ModeTrendItem {
        id: chart

        anchors.fill: parent
        anchors.topMargin: heading.height - 2

        Rectangle {
            x: chart.cursorArea.x
            y: chart.cursorArea.y
            width: chart.cursorArea.width
            height: chart.cursorArea.height
            color: Theme.text
        }

        MouseArea {
            id: pointer

            anchors.fill: parent
            hoverEnabled: true
            onEntered: root.pointed(chart.sampleAt(mouseX))
            onPositionChanged: root.pointed(chart.sampleAt(mouseX))
            onExited: root.pointed(-1)
            onClicked: mouse => {
                root.pointed(chart.sampleAt(mouse.x));
                chart.seekToSample();
            }
        }
    }
}
