// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/file/sqlite.h"
#include "layouts/layout_undo.h"

namespace toroid {

/// One accepted `scontrol update layouts=`.
struct RecordedLayoutEdit {
    std::string user;
    LayoutUndo undo;
    /// What the edit wrote in place of each of the undo's old values.
    std::vector<std::optional<Value>> newValues;
};

/// Finds the layout's latest edit up to `until` that changed a value and hasn't been undone. It replays only the
/// seconds in which the layout was edited.
Result<std::optional<RecordedLayoutEdit>> latestLayoutEdit(Database& database, const std::string& layoutName,
                                                           Time until);

} // namespace toroid
