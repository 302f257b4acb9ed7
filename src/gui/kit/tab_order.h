// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QWidget>

namespace toroid {

/// Returns the widgets in `area` that Tab stops at, in reading order.
QWidgetList tabStopsOf(QWidget& area);

/// Makes the next Tab (or Backtab, if `direction` is negative) follow reading order. Qt orders widgets by creation,
/// which is wrong for widgets that are added to a form later.
void orderNextTabStop(QWidget& window, int direction);

/// Moves the focus to the next or previous one of `areas` that can take it.
void focusNextArea(const QWidgetList& areas, int direction);

} // namespace toroid
