// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/core/programs.h"

namespace toroid {

Program sreportProgram();

} // namespace toroid
