// SPDX-License-Identifier: GPL-3.0-only
import QtQuick

// A smaller, muted Caption.
Caption {
    muted: true
    font.pointSize: Application.font.pointSize - 1
}
