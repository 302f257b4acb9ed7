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

    function focusPicture(): void {
        if (showsTreemap)
            map.takeFocus();
        else
            treeView.takeFocus();
    }

    color: Theme.canvas

    onIsReviewingChanged: {
        reviewPanel.visible = isReviewing;
        values.visible = !isReviewing;
        if (isReviewing)
            reviewPanel.takeFocus();
        else if (!values.restoreFocus())
            focusPicture();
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
            height: Math.min(legend.y, controls.y) - 2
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
            anchors.right: controls.left
            anchors.bottom: parent.bottom
            anchors.margins: 10
            anchors.bottomMargin: 8
            legend: root.tree.legend
        }

        Row {
            id: controls

            anchors.right: parent.right
            anchors.bottom: parent.bottom
            anchors.margins: 5
            spacing: 3

            Segments {
                width: 104
                visible: root.tree.total !== ""
                values: ["Sum", "Mean"]
                names: [qsTr("Sums"), qsTr("Means")]
                value: root.tree.total
                Accessible.name: qsTr("What the branches show")
                onChosen: value => root.tree.totalChosen(value)
            }

            Row {
                visible: !root.showsTreemap
                spacing: 3

                PanelButton {
                    visible: root.tree.hasFoldedBranches
                    text: qsTr("Unfold All")
                    onClicked: root.tree.unfoldAll()
                }

                PanelButton { text: "−"; Accessible.name: qsTr("Zoom out"); onClicked: treeView.treeItem.zoomBy(-1) }
                PanelButton { text: "+"; Accessible.name: qsTr("Zoom in"); onClicked: treeView.treeItem.zoomBy(1) }
                PanelButton { text: qsTr("Fit"); onClicked: treeView.treeItem.fit() }
            }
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
