// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/session/session.h"

class QWidget;

namespace toroid {

/// Starts counting QML warnings. They are still printed.
void watchQmlWarnings();
int qmlWarningCount();

/// Runs the event loop until the window has loaded and drawn its data, then saves the window as a PNG.
Result<> saveScreenshot(QWidget& window, const Session& session, const QString& path);

} // namespace toroid
