// SPDX-License-Identifier: GPL-3.0-only
import QtQuick

Caption {
    muted: true
    font.pointSize: Application.font.pointSize - 1
}
