// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QStringList>

namespace toroid {

/// Gives each text an accelerator (`&`) that no other has. A text keeps its own unless an earlier text has the same.
/// Otherwise it gets another of its letters or, if all are taken, a free key in brackets: `Modes (&J)`.
QStringList withUniqueAccelerators(QStringList texts);

} // namespace toroid
