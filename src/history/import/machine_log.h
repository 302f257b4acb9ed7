// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/codec/import_state.h"
#include "history/import/table_layout.h"

// The output of `sacctmgr -P show event` and `sacctmgr -P show reservation`.
namespace toroid {

bool looksLikeMachineLog(std::string_view text);

/// Adds the file's rows to the log, and a warning for each kind of row that can't be used.
Result<> readMachineLog(const JobListText& text, const ReadingHints& hints, MachineLog& log, Words& warnings);

} // namespace toroid
