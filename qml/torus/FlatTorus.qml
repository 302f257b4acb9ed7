// SPDX-License-Identifier: GPL-3.0-only
pragma ComponentBehavior: Bound

import QtQuick
import Toroid.Models

// The 2D view of the torus: its midplanes, and its cables on a canvas above them.
Item {
    id: root

    required property Projection2D projection
    readonly property var centres: projection.centres

    Repeater {
        model: root.projection.torus

        FlatMidplane {
            required property int index
            readonly property point centre: root.centres[index] ?? Qt.point(0, 0)

            x: centre.x - width / 2
            y: centre.y - height / 2
            width: root.projection.cellSize
            height: width
        }
    }

    Canvas {
        id: cables

        anchors.fill: parent
        onPaint: {
            const pen = getContext("2d");
            const curves = root.projection.cableCurves();
            pen.reset();
            pen.lineCap = "round";
            const width = Math.max(1, root.projection.cellSize / (curves.length > 48 ? 30 : 18));
            for (const curve of curves) {
                pen.lineWidth = curve.faulty ? 2 * width + 1 : width;
                pen.strokeStyle = curve.colour;
                pen.beginPath();
                pen.moveTo(curve.from.x, curve.from.y);
                pen.bezierCurveTo(curve.leave.x, curve.leave.y, curve.enter.x, curve.enter.y, curve.to.x, curve.to.y);
                pen.stroke();
            }
        }

        Connections {
            target: root.projection
            function onMoved(): void {
                cables.requestPaint();
            }
        }

        Connections {
            target: root.projection.torus
            function onChanged(): void {
                cables.requestPaint();
            }
        }
    }
}
