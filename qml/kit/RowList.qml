// SPDX-License-Identifier: GPL-3.0-only
import QtQuick
import QtQuick.Templates as T

// A list whose model owns the current row. The navigation keys emit `moved` to request another row.
ListView {
    id: root

    required property int currentRow
    readonly property int rowHeight: 24
    readonly property int pageRows: Math.max(1, Math.floor(height / rowHeight) - 1)

    signal moved(int row, int modifiers)

    function reveal(row: int): void {
        forceLayout();
        positionViewAtIndex(row, ListView.Contain);
    }

    clip: true
    reuseItems: true
    currentIndex: -1
    keyNavigationEnabled: false
    activeFocusOnTab: true
    boundsBehavior: Flickable.StopAtBounds
    T.ScrollBar.vertical: SlimScrollBar {}

    Keys.onPressed: event => {
        const rowByKey = {
            [Qt.Key_Up]: currentRow - 1,
            [Qt.Key_Down]: currentRow + 1,
            [Qt.Key_PageUp]: currentRow - pageRows,
            [Qt.Key_PageDown]: currentRow + pageRows,
            [Qt.Key_Home]: 0,
            [Qt.Key_End]: count - 1
        };
        event.accepted = event.key in rowByKey;
        if (event.accepted)
            moved(rowByKey[event.key], event.modifiers);
    }
}
