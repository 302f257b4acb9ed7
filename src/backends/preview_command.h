// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/core/programs.h"

namespace toroid {

/// `preview COMMAND`, which says what a change would do to running and waiting jobs.
Program previewProgram();

} // namespace toroid
