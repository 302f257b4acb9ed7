// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/session/session.h"

class QWidget;

namespace toroid {

/// Counts the warnings that QML gives from now on. They are still printed.
void watchQmlWarnings();
int qmlWarningCount();

/// Runs the event loop until the window has its data and has drawn it, and saves it as an image.
Result<> saveScreenshot(QWidget& window, const Session& session, const QString& path);

} // namespace toroid
