// SPDX-License-Identifier: GPL-3.0-only
import QtQuick
import Toroid.Models

// Two charts over time: the nodes in each mode, and the nodes that the queue wanted in each mode. The heading gives the
// node-hours that reboots cost in the same span.
Card {
    id: root

    required property ModeTrend trend
    required property string chosenModes
    // The sample that both charts mark, or -1.
    property int sample: -1
    readonly property ModeChart activeChart: demand.hovered ? demand : supply
    readonly property string toolTip: costHover.hovered || (activeFocus && sample < 0) ? trend.costDetails
                                                                                       : activeChart.sampleText
    // In the scene's coordinates. The tooltip goes below the charts, so that it doesn't cover them.
    readonly property point toolTipPoint: Qt.point(x + activeChart.x + activeChart.cursorX, y + height - 24)
    readonly property bool stacked: height > 280

    function moveCursor(distance: int): void {
        const from = sample < 0 ? supply.sampleCount : sample;
        sample = Math.max(0, Math.min(from + distance, supply.sampleCount - 1));
    }

    highlighted: activeFocus
    activeFocusOnTab: true
    Accessible.role: Accessible.Chart
    Accessible.name: qsTr("Modes over time")
    Accessible.description: toolTip

    onActiveFocusChanged: sample = -1
    Keys.onLeftPressed: event => moveCursor(event.modifiers & Qt.ShiftModifier ? -10 : -1)
    Keys.onRightPressed: event => moveCursor(event.modifiers & Qt.ShiftModifier ? 10 : 1)
    Keys.onReturnPressed: supply.seekToSample()
    Keys.onEscapePressed: sample = -1

    Caption {
        objectName: "cost"
        x: 12
        y: 7
        width: ranges.x - 20
        text: root.trend.costText || qsTr("The modes over time appear here once the clock has run")
        font.weight: Font.DemiBold

        HoverHandler {
            id: costHover
        }
    }

    Segments {
        id: ranges

        anchors.right: parent.right
        anchors.rightMargin: 6
        y: 5
        width: 150
        values: ["day", "week", "all"]
        names: [qsTr("Day"), qsTr("Week"), qsTr("All")]
        value: root.trend.range
        Accessible.name: qsTr("Time range")
        onChosen: value => root.trend.range = value
    }

    ModeChart {
        id: supply
        objectName: "supply"

        x: 6
        y: 32
        width: root.stacked ? root.width - 16 : Math.floor((root.width - 22) / 2)
        height: root.stacked ? Math.floor((root.height - y - 8) / 2) : root.height - y - 5
        title: qsTr("Nodes")
        lineName: qsTr("lost to boots")
        trend: root.trend
        highlighted: root.chosenModes
        sample: root.sample
        onPointed: sample => root.sample = sample
    }

    ModeChart {
        id: demand

        x: root.stacked ? supply.x : supply.x + supply.width + 6
        y: root.stacked ? supply.y + supply.height + 3 : supply.y
        width: supply.width
        height: supply.height
        title: qsTr("Wanted by jobs")
        lineName: qsTr("all nodes")
        showsDemand: true
        trend: root.trend
        highlighted: root.chosenModes
        sample: root.sample
        onPointed: sample => root.sample = sample
    }
}
