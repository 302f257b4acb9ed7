// SPDX-License-Identifier: GPL-3.0-only
import QtQuick
import Toroid.Models

// Chooses scontrol's Direction= and Consolidation=: whether an edit spreads up or down the tree, and how.
Column {
    id: root

    required property EntityEditor editor

    spacing: 4

    Segments {
        width: parent.width
        values: ["None", "Up", "Down"]
        names: [qsTr("Only here"), qsTr("And up"), qsTr("And down")]
        value: root.editor.direction
        Accessible.name: qsTr("Where a change spreads")
        onChosen: value => root.editor.direction = value
    }

    Segments {
        width: parent.width
        visible: root.editor.direction !== "None"
        values: ["Sum", "Mean", "Set"]
        names: [qsTr("As a sum"), qsTr("As a mean"), qsTr("As it is")]
        value: root.editor.consolidation
        Accessible.name: qsTr("How a change spreads")
        onChosen: value => root.editor.consolidation = value
    }
}
