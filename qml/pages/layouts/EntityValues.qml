// SPDX-License-Identifier: GPL-3.0-only
pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Templates as T
import Toroid.Models

// Lists the current entity's values, which can be edited in place.
Card {
    id: root

    required property EntityEditor editor
    // The row whose field has the keyboard focus, if any.
    property ValueRow edited: null

    Component.onCompleted: editor.inputDiscarded.connect(() => edited?.showValue())

    Column {
        id: heading

        x: 10
        y: 6
        width: parent.width - 20

        Caption { width: parent.width; text: root.editor.title; font.weight: Font.DemiBold }
        SmallPrint { width: parent.width; text: root.editor.subtitle }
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
            if (root.edited)
                reveal(root.edited);
        }

        Column {
            id: rows

            Repeater {
                model: root.editor

                ValueRow {
                    id: row

                    width: scrollArea.width
                    editor: root.editor
                    onIsEditedChanged: {
                        if (isEdited || root.edited === row)
                            root.edited = isEdited ? row : null;
                        if (isEdited)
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
            objectName: "remark"
            width: parent.width
            wrapMode: Text.Wrap
            maximumLineCount: 5
            visible: text !== ""
            color: root.editor.errorText !== "" ? Theme.danger : Theme.mutedText
            text: root.editor.errorText || root.editor.readOnlyReason || (root.edited?.commandLine ?? "")
        }

        Segments {
            width: parent.width
            visible: root.editor.readOnlyReason === ""
            values: ["None", "Up", "Down"]
            names: [qsTr("Only here"), qsTr("And up"), qsTr("And down")]
            value: root.editor.direction
            Accessible.name: qsTr("Where a change spreads")
            onChosen: value => root.editor.direction = value
        }

        Segments {
            width: parent.width
            visible: root.editor.readOnlyReason === "" && root.editor.direction !== "None"
            values: ["Sum", "Mean", "Set"]
            names: [qsTr("As a sum"), qsTr("As a mean"), qsTr("As it is")]
            value: root.editor.consolidation
            Accessible.name: qsTr("How a change spreads")
            onChosen: value => root.editor.consolidation = value
        }
    }
}
