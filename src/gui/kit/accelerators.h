// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QStringList>

namespace toroid {

/// Gives each text an accelerator (`&`) that no other has. A text keeps the accelerator that it has, unless an earlier
/// text has the same one. A text that needs a new one gets one of its own letters or, if all are taken, a free key in
/// brackets: `Modes (&J)`.
QStringList withUniqueAccelerators(QStringList texts);

} // namespace toroid
