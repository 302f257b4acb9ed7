// SPDX-License-Identifier: GPL-3.0-only
pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Templates as T
import Toroid.Models

// Shows what an edit would change, and asks whether to apply it.
Card {
    id: root

    required property EditReview review
    required property EntityEditor editor

    function takeFocus(): void {
        scrollArea.contentY = 0;
        applyButton.forceActiveFocus();
    }

    function scrollBy(distance: real): void {
        scrollArea.contentY = Math.max(0, Math.min(scrollArea.contentY + distance,
                                                   scrollArea.contentHeight - scrollArea.height));
    }

    highlighted: true

    Keys.onEscapePressed: review.cancel()
    Keys.onUpPressed: scrollBy(-40)
    Keys.onDownPressed: scrollBy(40)

    component Paragraph: SmallPrint {
        width: parent.width
        visible: text !== ""
        wrapMode: Text.Wrap
        muted: false
    }

    component Rule: Rectangle {
        width: parent.width
        height: 1
        color: Theme.border
    }

    Caption {
        id: heading
        objectName: "reviewTitle"

        x: 10
        y: 8
        width: parent.width - 20
        wrapMode: Text.Wrap
        text: root.review.title
        font.weight: Font.DemiBold
    }

    Flickable {
        id: scrollArea

        anchors.top: heading.bottom
        anchors.bottom: footer.top
        anchors.left: parent.left
        anchors.right: parent.right
        anchors.margins: 6
        anchors.rightMargin: 1
        contentHeight: details.height
        boundsBehavior: Flickable.StopAtBounds
        clip: true
        T.ScrollBar.vertical: SlimScrollBar {}

        Column {
            id: details

            x: 4
            width: scrollArea.width - 14
            spacing: 6

            Paragraph { objectName: "reviewOrigin"; text: root.review.editOrigin; muted: true }
            Paragraph { objectName: "reviewWarning"; text: root.review.warning; color: Theme.danger }

            Column {
                width: parent.width
                spacing: 1

                Repeater {
                    model: root.review.powerRows

                    ChangeRow { width: details.width }
                }
            }

            Paragraph {
                objectName: "reviewImpact"
                text: root.review.impactSummary
                color: root.review.delaysJobs ? Theme.warning : Theme.text
            }

            Rule {}

            Repeater {
                model: root.review.changeRows

                ChangeRow { width: details.width }
            }

            Rule { visible: root.review.delaysJobs }
            Paragraph { objectName: "reviewDelays"; text: root.review.impactDetails }
            Rule {}
            Paragraph { objectName: "reviewCommand"; text: root.review.commandText; muted: true }
        }
    }

    Column {
        id: footer

        anchors.left: parent.left
        anchors.right: parent.right
        anchors.bottom: parent.bottom
        anchors.margins: 8
        spacing: 6

        SpreadChoice {
            width: parent.width
            visible: !root.review.isUndo
            editor: root.editor
        }

        Row {
            spacing: 6

            PanelButton {
                id: applyButton
                objectName: "apply"

                width: (footer.width - 6) / 2
                highlighted: true
                text: root.review.isUndo ? qsTr("Restore") : qsTr("Apply")
                onClicked: root.review.apply()
            }

            PanelButton {
                objectName: "cancel"
                width: applyButton.width
                text: qsTr("Cancel")
                onClicked: root.review.cancel()
            }
        }
    }
}
