// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/core/invocation.h"
#include "layouts/layout_diff.h"

namespace toroid {

class Database;

/// What an edit of a layout, or the undo of one, would do. Making a preview changes nothing.
struct LayoutPreview {
    /// A LayoutUpdate or a LayoutUndo.
    Command command;
    ClusterState before;
    ClusterState after;
    /// The layout after the command. The changes' entity and key numbers refer to it.
    Layout layout;
    /// The first key that the edit sets, as opposed to those that are recalculated from it. Each entity's changes begin
    /// with this key.
    std::string key;
    std::vector<ValueChange> changes;
    /// The same changes, with equal ones grouped.
    std::vector<ChangeGroup> groups;
    /// For an undo: who made the edit, and how many of the values that it set have since been changed by a
    /// reconfiguration.
    std::string editingUser;
    int overwrittenCount = 0;

    [[nodiscard]] const LayoutUndo* undo() const { return std::get_if<LayoutUndo>(&command); }
    [[nodiscard]] std::span<const ValueChange> changesOf(int entity) const;
    /// Whether the scheduler reads any of the values that change. If not, the command can't affect when any job starts.
    [[nodiscard]] bool affectsJobs() const;
};

/// Previews `scontrol update layouts=NAME` with these settings. Fails if the cluster would refuse it.
Result<LayoutPreview> previewLayoutUpdate(const std::string& layoutName, Arguments settings, const ClusterState& state,
                                          const Actor& actor);

/// Previews the undo of the layout's latest edit. Fails if there is none, or if the cluster would refuse it.
Result<LayoutPreview> previewLayoutUndo(const std::string& layoutName, Database& history, const ClusterState& state,
                                        const Actor& actor);

} // namespace toroid
