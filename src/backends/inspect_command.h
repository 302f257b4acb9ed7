// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/core/programs.h"

namespace toroid {

/// `inspect`: a job's ending, use, steps, script and output. It must be run on a Backend.
Program inspectProgram();

} // namespace toroid
