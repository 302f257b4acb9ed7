// SPDX-License-Identifier: GPL-3.0-only
import QtQuick

// One row of an edit's preview: the entities, if any, and under them a key with its old and new value.
Column {
    id: root

    required property var modelData

    Caption {
        width: parent.width
        visible: text !== ""
        elide: Text.ElideMiddle
        text: root.modelData.label
        font.pointSize: Application.font.pointSize - 1
        font.weight: Font.DemiBold
    }

    // The change moves to a line of its own if both don't fit.
    Flow {
        width: parent.width
        spacing: 0

        SmallPrint {
            id: detail

            width: Math.min(implicitWidth + 6, root.width)
            text: root.modelData.detail
        }

        SmallPrint {
            width: implicitWidth <= root.width - detail.width ? Math.floor(root.width - detail.width) : root.width
            horizontalAlignment: Text.AlignRight
            muted: false
            text: root.modelData.change
        }
    }
}
