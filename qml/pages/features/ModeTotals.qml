// SPDX-License-Identifier: GPL-3.0-only
pragma ComponentBehavior: Bound

import QtQuick
import Toroid.Models

// Shows how many nodes are booting, waiting to reboot or powered down, and the HBM in use.
Row {
    id: root

    required property ModeSummary summary
    readonly property var totals: summary.totals

    spacing: 12

    Repeater {
        model: root.totals.length

        Row {
            id: total

            required property int index

            spacing: 4

            SmallPrint { text: root.totals[total.index]?.name ?? "" }
            SmallPrint { text: root.totals[total.index]?.value ?? ""; muted: false }
        }
    }
}
