// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/backend.h"
#include "commands/shell.h"

namespace toroid {

/// The commands that work on a cluster's history: audit, bookmark, changes, events, export, extract, layout, modes,
/// preview and prune. They must be run on a Backend.
std::span<const Program> clusterHistoryPrograms();

} // namespace toroid
