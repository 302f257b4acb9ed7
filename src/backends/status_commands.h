// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/core/programs.h"

namespace toroid {

// The commands that give what the window's Overview and Accounts pages show. They must be run on a Backend.
Program attentionProgram();
Program limitsProgram();
Program resourcesProgram();

} // namespace toroid
