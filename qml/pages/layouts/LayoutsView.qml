// SPDX-License-Identifier: GPL-3.0-only
import QtQuick
import Toroid.Models

// Shows one layout as a tree or as a treemap, beside the values of its current entity or the preview of an edit.
Rectangle {
    id: root

    required property LayoutTree tree
    required property EntityEditor editor
    required property EditReview review
    property bool showsTreemap: false
    readonly property bool isReviewing: review.isOpen

    color: Theme.canvas

    onIsReviewingChanged: {
        reviewPanel.visible = isReviewing;
        values.visible = !isReviewing;
        if (isReviewing)
            reviewPanel.takeFocus();
        else if (!values.restoreFocus())
            (showsTreemap ? map : treeView).takeFocus();
    }
    Keys.onPressed: event => {
        event.accepted = event.matches(StandardKey.Undo);
        if (event.accepted)
            review.proposeUndo();
    }

    Card {
        id: card

        width: values.x - 8
        height: parent.height
        highlighted: treeView.hasFocus || map.hasFocus

        LayoutTreeView {
            id: treeView

            width: parent.width
            height: legend.y - 2
            visible: !root.showsTreemap
            tree: root.tree
        }

        TreemapView {
            id: map

            anchors.fill: treeView
            visible: root.showsTreemap
            tree: root.tree
        }

        ScaleLegend {
            id: legend

            anchors.left: parent.left
            anchors.right: total.visible ? total.left : parent.right
            anchors.bottom: parent.bottom
            anchors.margins: 10
            anchors.bottomMargin: 8
            legend: root.tree.legend
        }

        Segments {
            id: total

            anchors.right: parent.right
            anchors.bottom: parent.bottom
            anchors.margins: 5
            width: 116
            height: 22
            visible: root.tree.total !== ""
            values: ["Sum", "Mean"]
            names: [qsTr("Sums"), qsTr("Means")]
            value: root.tree.total
            Accessible.name: qsTr("What the branches show")
            onChosen: value => root.tree.totalChosen(value)
        }
    }

    EntityValues {
        id: values

        anchors.right: parent.right
        width: Math.min(Math.max(220, Math.round(root.width * 0.24)), 320)
        height: parent.height
        editor: root.editor
        review: root.review
        summary: root.tree.summary
    }

    EditReviewPanel {
        id: reviewPanel

        anchors.fill: values
        visible: false
        editor: root.editor
        review: root.review
    }

    HoverCard {
        anchorPoint: root.showsTreemap ? map.pointer : treeView.pointer
        text: root.showsTreemap ? map.hoverText : treeView.hoverText
    }
}
