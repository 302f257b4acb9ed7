// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/time.h"
#include "layouts/description.h"

namespace toroid {

class Layout;

/// A request to restore the values that one edit of a layout changed. It refers to entities and keys by name, because a
/// reconfiguration may renumber them.
struct LayoutUndo {
    struct OldValue {
        std::string entity;
        std::string key;
        /// Empty if the edit added the value.
        std::optional<Value> value;

        bool operator==(const OldValue&) const = default;
    };

    std::string layout;
    Time editTime;
    std::vector<OldValue> oldValues;

    /// Returns the undo of changes that are about to be written to the layout.
    static LayoutUndo of(const std::vector<LayoutChange>& changes, const Layout& layout, Time editTime);
    bool operator==(const LayoutUndo&) const = default;
};

/// Calculates the values that the undo would change. Fails if the layout can't take one of the old values any more.
Result<std::vector<LayoutChange>> changesFor(const LayoutUndo& undo, const Layout& layout);

} // namespace toroid
