// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/session/config_draft.h"

namespace toroid {

/// One file that saving would write. A .toroid file from someone else may give its configuration files any path, so
/// saving is planned first, and the user sees each target before anything is written.
struct PlannedWrite {
    ConfigFile file;
    /// The path that will be written, with symbolic links resolved.
    QString target;
    /// The target's current contents, or nothing for a new file.
    std::optional<std::string> onDisk;
    /// True if the file on disk differs from the text that the user started editing.
    bool overwritesOtherChanges = false;
};

/// Plans to write all files into `folder`. Without a folder, it plans to write the edited files back to their own
/// paths. If no file has unsaved edits, it plans to write every file that differs from the disk, as after an edit that
/// was applied but not saved. Files that are up to date are skipped.
Result<std::vector<PlannedWrite>> planSaving(const ConfigDraft& draft, const QString& folder = {});

/// Replaces each file atomically. Nothing is written if any file has changed since the plan was made or can't be
/// written.
Result<> saveAsPlanned(const std::vector<PlannedWrite>& writes);

} // namespace toroid
