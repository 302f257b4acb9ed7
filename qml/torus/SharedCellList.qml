// SPDX-License-Identifier: GPL-3.0-only
pragma ComponentBehavior: Bound

import QtQuick
import Toroid.Models

// Names the jobs on each cell (a midplane or a node) that several share, because their parts of it are too small for
// labels in the picture.
Flow {
    id: root

    required property TorusModel torus

    bottomPadding: torus.sharedCells.length > 0 ? 4 : 0
    spacing: 3

    Caption {
        visible: root.torus.sharedCells.length > 0
        height: 17
        rightPadding: 2
        text: qsTr("Shared:")
        muted: true
        font.pixelSize: 12
    }

    Repeater {
        model: root.torus.sharedCells

        Row {
            id: cell

            required property var modelData

            rightPadding: 6
            spacing: 1

            Caption {
                height: 17
                rightPadding: 2
                text: cell.modelData.name
                muted: !hover.hovered
                font.pixelSize: 12
            }

            Repeater {
                model: cell.modelData.jobs

                Rectangle {
                    id: job

                    required property var modelData

                    width: label.implicitWidth + 5
                    height: 17
                    radius: 3
                    color: modelData.colour

                    Caption {
                        id: label

                        anchors.centerIn: parent
                        text: job.modelData.text
                        color: job.modelData.ink
                        font.pixelSize: 11
                        font.weight: Font.DemiBold
                    }

                    TapHandler {
                        enabled: job.modelData.job > 0
                        onTapped: root.torus.selectJob(job.modelData.job)
                    }
                }
            }

            // Pointing at an entry outlines its cell in the picture.
            HoverHandler {
                id: hover

                enabled: cell.modelData.cell >= 0
                cursorShape: Qt.PointingHandCursor
                onHoveredChanged: outlineTimer.restart()
            }

            // The picture clears its hovered cell when the pointer leaves it, so set the cell only after that.
            Timer {
                id: outlineTimer

                interval: 1
                onTriggered: {
                    if (hover.hovered || root.torus.hovered === cell.modelData.cell)
                        root.torus.setHovered(hover.hovered ? cell.modelData.cell : -1, -1);
                }
            }
        }
    }
}
