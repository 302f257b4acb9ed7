// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/session/config_draft.h"

namespace toroid {

/// A file that saving would write. Paths in a .toroid file may come from anyone, so saving has two steps, and between
/// them the user is shown each target.
struct PlannedWrite {
    ConfigFile file;
    /// With symbolic links followed.
    QString target;
    /// Absent for a new file.
    std::optional<std::string> onDisk;
    /// Whether the disk has something that the edits weren't made on.
    bool replacesUnseenText = false;
};

/// Into `folder`, all files. Without one, the edited files to where they came from; if none is edited, those that
/// differ from the disk, as they do after an edit that was only applied. Files that are up to date are left out.
Result<std::vector<PlannedWrite>> planSaving(const ConfigDraft& draft, const QString& folder = {});

/// Replaces each file in one step, and none if any has changed since the plan was made or can't be written.
Result<> saveAsPlanned(const std::vector<PlannedWrite>& writes);

} // namespace toroid
