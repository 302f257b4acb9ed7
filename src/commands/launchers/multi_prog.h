// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/text.h"

namespace toroid {

/// Each task's command, from a `--multi-prog` file. `more` follows the arguments of each.
Result<std::vector<Words>> parseMultiProg(std::string_view text, int tasks, std::span<const std::string> more);

} // namespace toroid
