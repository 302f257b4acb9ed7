// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "layouts/layout.h"

namespace toroid {

/// One value that an edit changes. An empty side means that the entity has no value for the key.
struct ValueChange {
    int entity = 0;
    int key = 0;
    std::optional<Value> before;
    std::optional<Value> after;

    bool operator==(const ValueChange&) const = default;
};

/// The entities of one level on which a key changes in the same way.
struct ChangeGroup {
    /// The change of the first entity.
    ValueChange change;
    std::string hostList;
    int count = 0;
};

/// Compares two versions of one layout. The changes are sorted by entity, and `firstKey` comes first for each.
std::vector<ValueChange> valueChangesBetween(const Layout& before, const Layout& after,
                                             std::optional<int> firstKey = std::nullopt);

/// Values that existed come first, then added ones, then those of formulas, each from the roots down.
std::vector<ChangeGroup> groupsOfEqualChanges(const Layout& layout, const std::vector<ValueChange>& changes);

} // namespace toroid
