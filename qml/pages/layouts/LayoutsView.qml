// SPDX-License-Identifier: GPL-3.0-only
import QtQuick
import Toroid.Models

// Shows one layout as a tree and as a treemap, beside the values of its current entity.
Rectangle {
    id: root

    required property LayoutTree tree
    required property EntityEditor editor

    color: Theme.canvas

    EntityTree {
        id: outline

        width: Math.min(Math.max(200, Math.round(root.width * 0.26)), 320)
        height: parent.height
        tree: root.tree
    }

    TreemapView {
        id: map

        anchors.left: outline.right
        anchors.right: values.left
        anchors.margins: 8
        height: parent.height
        tree: root.tree
    }

    EntityValues {
        id: values

        anchors.right: parent.right
        width: outline.width
        height: parent.height
        editor: root.editor
    }

    HoverCard {
        anchorPoint: Qt.point(map.x + map.pointer.x, map.pointer.y)
        text: map.hoverText
    }
}
