// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/codec/import_state.h"
#include "history/file/sqlite.h"

// The tables and the index that only imported files have. The caller must hold a transaction.
namespace toroid {

/// Does nothing if the file has them.
Result<> createImportTables(Database& database);

/// Returns nothing for an extract, and for a file that an earlier release imported.
Result<std::optional<ImportState>> readImportState(Database& database);
/// Ends an import: indexes the job history by id, marks the journal as rewritten, and stores the state.
Result<> writeImportState(Database& database, ImportState state);
/// Returns whether nothing but imports have changed the history since the state was written.
Result<bool> isImportStateCurrent(Database& database, const ImportState& state);

/// Returns the latest totals that count no run submitted at or after `time`, and deletes all later ones.
Result<std::optional<RunTotals>> rewindRunTotals(Database& database, Time time);
Result<> addRunTotals(Database& database, const RunTotals& totals);

} // namespace toroid
