// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/core/programs.h"

namespace toroid {

/// `layout preview` and `layout undo`. The program must be run on a Backend, because an undo reads the history.
Program layoutProgram();

} // namespace toroid
