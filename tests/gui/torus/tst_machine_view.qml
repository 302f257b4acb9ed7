// SPDX-License-Identifier: GPL-3.0-only
import QtQuick
import QtTest
import Toroid
import Toroid.Testing

MachineView {
    id: view

    readonly property int busyMidplane: 7

    width: 800
    height: 500
    projection: Fixture.flat

    TestCase {
        name: "MachineView"
        when: windowShown

        function init_data() {
            return [{ tag: "2D", projection: Fixture.flat }, { tag: "3D", projection: Fixture.space }];
        }

        function show(data) {
            failOnWarning(/.*/);
            view.projection = data.projection;
            view.projection.reset();
            view.torus.select(-1);
            waitForRendering(view);
            return view.projection.centreOf(view.busyMidplane);
        }

        function test_hoveringNamesTheMidplaneAndItsJob(data) {
            const at = show(data);
            mouseMove(view, at.x, at.y);
            tryCompare(view.torus, "hovered", view.busyMidplane);
            verify(view.torus.hoverText.startsWith("bgq0013"));
            verify(view.torus.hoverText.includes("<i>a</i>"));
            mouseMove(view, 2, 2);
            tryCompare(view.torus, "hoverText", "");
        }

        function test_clickingSelectsAndEscapeClears(data) {
            const at = show(data);
            mouseClick(view, at.x, at.y);
            compare(Fixture.selectedJob, 1);
            verify(view.torus.legend.some(entry => entry.text.startsWith("2 passthrough")));
            keyClick(Qt.Key_Escape);
            compare(Fixture.selectedJob, 0);
        }

        function test_draggingMovesTheViewAndSelectsNothing(data) {
            const at = show(data);
            mouseDrag(view, at.x, at.y, 60, 0);
            verify(Math.abs(view.projection.centreOf(view.busyMidplane).x - at.x) > 5);
            compare(Fixture.selectedJob, 0);
        }

        function test_theWheelZoomsIn(data) {
            const at = show(data);
            const height = () => view.projection.centreOf(3).y - view.projection.centreOf(view.busyMidplane).y;
            const before = height();
            mouseWheel(view, at.x, at.y, 0, 240);
            verify(height() > 1.3 * before);
        }

        function test_everyAxisIsLabelled(data) {
            show(data);
            const texts = view.projection.labels.map(label => label.text);
            for (const start of ["A = 0", "A = 1", "X", "Y", "Z"])
                verify(texts.some(text => text.startsWith(start)), start);
        }
    }
}
