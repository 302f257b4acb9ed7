// SPDX-License-Identifier: GPL-3.0-only
import QtQuick
import Toroid.Models

// The lines above the torus: why a job waits, or what the selected box clashes with.
Card {
    id: root

    required property TorusModel torus

    signal focusReturnRequested

    visible: torus.noteTitle !== ""
    // There is always room for two lines, so that the picture stays still while the sentence changes.
    height: title.height + 2 * metrics.height + 8

    FontMetrics {
        id: metrics

        font: sentence.font
    }

    Caption {
        id: title

        x: 10
        y: Math.round((root.height - height - sentence.height) / 2)
        width: buttons.x - 2 * x
        text: root.torus.noteTitle
        font.weight: Font.DemiBold
    }

    Caption {
        id: sentence

        anchors.top: title.bottom
        anchors.left: title.left
        width: title.width
        text: root.torus.noteText
        wrapMode: Text.Wrap
        maximumLineCount: 2
        font.pixelSize: 12
    }

    Row {
        id: buttons

        anchors.right: parent.right
        anchors.rightMargin: 8
        anchors.verticalCenter: parent.verticalCenter
        spacing: 6

        TorusNoteButton {
            objectName: "places"
            visible: text !== ""
            text: root.torus.placesAction
            key: "W"
            onClicked: {
                root.focusReturnRequested();
                root.torus.stepPlace(1);
            }
        }

        TorusNoteButton {
            visible: root.torus.offersReservation
            text: qsTr("Reserve…")
            key: "R"
            onClicked: root.torus.requestReservation()
        }

        TorusNoteButton {
            visible: root.torus.offersBlock
            text: qsTr("Make a Block…")
            key: "B"
            onClicked: root.torus.requestBlock()
        }
    }
}
