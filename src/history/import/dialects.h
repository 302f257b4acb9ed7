// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/import/table_text.h"

namespace toroid {

/// Finds the separator of a line that may be a header. sacct's `--delimiter` may be any text.
Dialect dialectOfHeader(std::string_view line);

/// Finds the separator of a row that has at least this many cells.
std::optional<Dialect> dialectOfRow(std::string_view line, std::size_t cellCount);

} // namespace toroid
