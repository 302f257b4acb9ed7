// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/backend.h"
#include "commands/shell.h"

namespace toroid {

/// The commands that are about a history rather than a cluster: bookmark, changes, events, audit, export, extract and
/// prune. They must be run on a Backend.
std::span<const Program> historyPrograms();

} // namespace toroid
