// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QWidget>

namespace toroid {

/// The widgets in `area` that Tab stops at, in the order in which they are read.
QWidgetList tabStopsOf(QWidget& area);

/// Qt chains widgets in the order of their making, which is wrong wherever one was added to a form later. This makes
/// the next Tab, or Backtab if `direction` is negative, go to the stop that is read next.
void prepareTab(QWidget& window, int direction);

/// Moves the focus to the next or the previous of `areas` that can take it.
void focusNextArea(const QWidgetList& areas, int direction);

} // namespace toroid
