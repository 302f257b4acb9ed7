// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/backend.h"
#include "commands/shell.h"

namespace toroid {

class Database;

/// The commands that work on a cluster's history, such as `audit`, `events` and `report`. They must be run on a
/// Backend.
std::span<const Program> clusterHistoryPrograms();

/// Returns the cluster's database. It commits first, so that the database has all events.
Result<Database*> committedHistory(const Invocation& invocation);

/// Reads a time as `--at` or Slurm would. Unlike one for `--at`, it may lie outside the history.
Result<std::optional<Time>> timeOption(const Invocation& invocation, const Options& options, std::string_view name);

/// Replaces control characters with spaces, so that text from users stays on one line.
std::string withoutLineBreaks(std::string text);

} // namespace toroid
