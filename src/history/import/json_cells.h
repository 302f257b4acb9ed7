// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/text.h"

namespace toroid {

/// Parses one element of `jobs`. Returns the job's row and then those of its steps, with a cell for each of
/// jsonHeadings().
Result<std::vector<Words>> rowsOfJsonJob(std::string_view text);

} // namespace toroid
