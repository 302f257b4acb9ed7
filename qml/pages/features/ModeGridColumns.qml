// SPDX-License-Identifier: GPL-3.0-only
import QtQuick
import Toroid.Models

// The widths of the node table's columns. Spare width goes to the text columns first, and then to the features.
QtObject {
    required property ModeTable table
    required property real available
    readonly property var features: table.columns
    readonly property FontMetrics metrics: FontMetrics {}

    readonly property int minNameWidth: 190
    readonly property int minStateWidth: 136
    readonly property int minFeatureWidth: Math.max(36, ...features.map(column => metrics.advanceWidth(column.name) + 6))
    readonly property int hbmWidth: table.hasHbm ? Math.max(124, metrics.advanceWidth(qsTr("HBM in use")) + 10) : 0
    readonly property int spare: Math.max(0, available - minNameWidth - minStateWidth - hbmWidth
                                             - features.length * minFeatureWidth)
    readonly property int extraTextWidth: Math.min(Math.floor(spare * 0.4), 180)
    readonly property int nameWidth: minNameWidth + extraTextWidth
    readonly property int stateWidth: minStateWidth + extraTextWidth
    readonly property int featureWidth: minFeatureWidth
                                        + Math.min((spare - 2 * extraTextWidth) / Math.max(features.length, 1), 40)
    readonly property int featuresLeft: nameWidth + stateWidth
    readonly property int hbmLeft: featuresLeft + features.length * featureWidth
}
