// SPDX-License-Identifier: GPL-3.0-only
pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Templates as T
import Toroid.Models

// Lists the current entity's values, which can be edited in place.
Card {
    id: root

    required property EntityEditor editor
    required property EditReview review
    required property string summary
    // The row that had the focus when a review began, if any.
    property ValueRow rowBeforeReview: null
    // The row whose field has the keyboard focus, if any.
    property ValueRow focusedRow: null
    property int discardCount: 0

    // Returns false if no field had the focus before the review.
    function restoreFocus(): bool {
        const row = rowBeforeReview;
        rowBeforeReview = null;
        row?.takeFocus();
        return row !== null;
    }

    Component.onCompleted: editor.inputDiscarded.connect(() => ++discardCount)

    Column {
        id: heading

        x: 10
        y: 6
        width: (undoButton.visible ? undoButton.x : parent.width) - 16

        Caption { width: parent.width; text: root.editor.title; font.weight: Font.DemiBold }
        SmallPrint { width: parent.width; text: root.editor.subtitle }
    }

    PanelButton {
        id: undoButton
        objectName: "undo"

        anchors.top: parent.top
        anchors.right: parent.right
        anchors.margins: 8
        visible: root.review.canUndo && root.editor.readOnlyReason === ""
        text: qsTr("Undo…")
        onClicked: root.review.proposeUndo()
    }

    Flickable {
        id: scrollArea

        function reveal(row: Item): void {
            contentY = Math.min(Math.max(contentY, row.y + row.height - height), row.y);
        }

        anchors.top: heading.bottom
        anchors.bottom: footer.top
        anchors.left: parent.left
        anchors.right: parent.right
        anchors.margins: 4
        contentHeight: rows.height
        boundsBehavior: Flickable.StopAtBounds
        clip: true
        T.ScrollBar.vertical: SlimScrollBar {}

        onHeightChanged: {
            if (root.focusedRow)
                reveal(root.focusedRow);
        }

        Column {
            id: rows

            Repeater {
                model: root.editor

                ValueRow {
                    id: row

                    width: scrollArea.width
                    editor: root.editor
                    review: root.review
                    discardCount: root.discardCount
                    onHasInputFocusChanged: {
                        if (!hasInputFocus && root.review.isOpen)
                            root.rowBeforeReview = row;
                        if (hasInputFocus || root.focusedRow === row)
                            root.focusedRow = hasInputFocus ? row : null;
                        if (hasInputFocus)
                            scrollArea.reveal(row);
                    }
                }
            }
        }
    }

    Column {
        id: footer

        anchors.left: parent.left
        anchors.right: parent.right
        anchors.bottom: parent.bottom
        anchors.margins: 8
        spacing: 4

        SmallPrint {
            width: parent.width
            wrapMode: Text.Wrap
            visible: root.review.errorText === "" && root.focusedRow === null
            text: root.summary
        }

        SmallPrint {
            objectName: "remark"
            width: parent.width
            wrapMode: Text.Wrap
            maximumLineCount: 8
            visible: text !== ""
            color: root.review.errorText !== "" ? Theme.danger : Theme.mutedText
            text: root.review.errorText || root.editor.readOnlyReason || (root.focusedRow?.commandLine ?? "")
        }

        SpreadChoice {
            width: parent.width
            visible: root.editor.readOnlyReason === ""
            editor: root.editor
        }
    }
}
