// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/core/programs.h"

namespace toroid {

/// `report`: usage, waits, failures and efficiency in a period. It must be run on a Backend.
Program reportProgram();

} // namespace toroid
