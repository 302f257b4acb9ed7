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

        function test_keysSliceAndIsolate(data) {
            show(data);
            keyClick(Qt.Key_I);
            verify(view.torus.isolating);
            keyClick(Qt.Key_I);
            // The first slice is A = 0, and the second leaves the busy midplane out.
            view.torus.select(view.busyMidplane);
            keyClick(Qt.Key_S);
            const shows = () => view.projection.midplaneAt(view.projection.centreOf(view.busyMidplane)) === view.busyMidplane;
            verify(shows());
            keyClick(Qt.Key_PageUp);
            verify(!shows());
            for (let step = 0; step < 3; ++step)
                keyClick(Qt.Key_S);
            verify(shows());
        }
    }
}
