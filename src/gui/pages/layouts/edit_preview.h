// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/shell.h"
#include "gui/pages/layouts/layout_content.h"

#include <span>

namespace toroid {

/// One value that an edit changes. An empty side means that the entity has no value for the key.
struct ValueChange {
    int entity = 0;
    int key = 0;
    std::optional<Value> before;
    std::optional<Value> after;

    /// Returns both values, as in `300 → 350`.
    [[nodiscard]] QString text() const;
    bool operator==(const ValueChange&) const = default;
};

/// The entities of one level on which a key changes in the same way.
struct ChangeGroup {
    /// The change of the first entity.
    ValueChange change;
    std::string hostList;
    int count = 0;
};

/// What is needed to undo an edit later.
struct AppliedEdit {
    /// The layout that the changes' entity and key numbers refer to. A reconfiguration may renumber the cluster's.
    Layout layout;
    std::string key;
    std::vector<ValueChange> changes;
};

/// What some commands would do to one layout.
struct EditPreview {
    std::vector<Words> commands;
    ClusterState before;
    /// The layout and the state after the commands, coloured by the edited key.
    LayoutContentPtr after;
    /// The changes are sorted by entity, and the edited key comes first for each.
    AppliedEdit edit;
    /// Values that existed come first, then added ones, then those of formulas, each from the roots down.
    std::vector<ChangeGroup> groups;
    /// For an undo, how many of the values have been changed again since the edit.
    int overwrittenCount = 0;

    [[nodiscard]] std::span<const ValueChange> changesOf(int entity) const;
};

using EditPreviewPtr = std::shared_ptr<const EditPreview>;

/// Tries a command that updates `key` on a copy of the state. Fails if the cluster would refuse it.
Result<EditPreviewPtr> previewEdit(const Words& command, const std::string& layoutName, const std::string& key,
                                   const ClusterState& state, const Caller& caller);

/// Finds the commands that give back the values that the edit changed, and tries them on a copy of the state.
Result<EditPreviewPtr> previewUndo(const AppliedEdit& edit, const ClusterState& state, const Caller& caller);

} // namespace toroid
