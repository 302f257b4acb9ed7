// SPDX-License-Identifier: GPL-3.0-only
import QtQuick
import Toroid.Models

// A key and its editable value. Enter previews the typed text, and Escape discards it.
Item {
    id: root

    required property EntityEditor editor
    required property EditReview review
    required property int index
    required property string key
    required property string value
    required property bool isEditable
    required property string formula
    // Each time that this rises, the typed text is discarded.
    required property int discardCount
    readonly property bool hasInputFocus: input.activeFocus
    // An empty field removes the value, if there is one.
    readonly property bool hasCommand: input.text !== "" || value !== ""
    // The binding reads the direction and the consolidation so that it is re-evaluated when they change.
    readonly property string commandLine: hasInputFocus && hasCommand && editor.direction && editor.consolidation
                                          ? editor.commandLine(index, input.text) : ""
    // True while the field holds the user's text, which a new value from the cluster must not overwrite.
    property bool hasTypedText: false

    function showValue(): void {
        hasTypedText = false;
        input.text = value;
        input.cursorPosition = 0;
        if (hasInputFocus)
            input.selectAll();
    }

    function takeFocus(): void {
        input.forceActiveFocus();
    }

    height: formula === "" ? 25 : 36

    onValueChanged: {
        if (!hasTypedText)
            showValue();
    }
    // The typed text outlasts a review, so that the user can correct it.
    onHasInputFocusChanged: {
        if (!review.isOpen && !(hasInputFocus && hasTypedText))
            showValue();
    }
    onDiscardCountChanged: showValue()
    Component.onCompleted: showValue()

    Caption {
        id: name

        x: 6
        width: Math.min(implicitWidth + 6, parent.width * 0.6)
        height: 24
        text: root.key
        muted: true
    }

    SmallPrint {
        x: 6
        y: 19
        width: parent.width - 16
        text: root.formula
        font.italic: true
    }

    Rectangle {
        anchors.right: parent.right
        anchors.rightMargin: 8
        y: 1
        width: Math.min(Math.max(66, input.contentWidth + 14), parent.width - name.width - 14)
        height: 22
        radius: 5
        color: "transparent"
        border.width: root.isEditable ? 1 : 0
        border.color: root.hasInputFocus ? Theme.accent : Theme.border

        TextInput {
            id: input
            objectName: "value:" + root.key

            anchors.fill: parent
            anchors.leftMargin: 5
            anchors.rightMargin: 5
            horizontalAlignment: TextInput.AlignRight
            verticalAlignment: TextInput.AlignVCenter
            clip: true
            enabled: root.isEditable
            activeFocusOnTab: true
            selectByMouse: true
            color: Theme.text
            selectedTextColor: Theme.text
            selectionColor: Theme.selection
            Accessible.role: Accessible.EditableText
            Accessible.name: root.key

            onTextEdited: root.hasTypedText = true
            onAccepted: root.editor.propose(root.index, text)
            Keys.onEscapePressed: {
                root.showValue();
                root.review.cancel();
            }
        }
    }
}
