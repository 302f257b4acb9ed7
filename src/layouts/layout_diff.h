// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "layouts/layout.h"

namespace toroid {

/// One value that an edit changes. `before` or `after` is empty if the entity has no value for the key at that point.
struct ValueChange {
    int entity = 0;
    int key = 0;
    std::optional<Value> before;
    std::optional<Value> after;

    bool operator==(const ValueChange&) const = default;
};

/// The entities of one depth on which a key changes from the same value to the same value.
struct ChangeGroup {
    /// The change of the first entity.
    ValueChange change;
    /// The entities' names, folded like a host list.
    std::string hostList;
    int count = 0;
};

/// Compares two versions of one layout. The changes are sorted by entity, and `firstKey` comes first for each.
std::vector<ValueChange> valueChangesBetween(const Layout& before, const Layout& after,
                                             std::optional<int> firstKey = std::nullopt);

/// Groups of keys without a formula come first, and changed values before added ones. Within that order, the groups
/// nearest the roots come first.
std::vector<ChangeGroup> groupsOfEqualChanges(const Layout& layout, const std::vector<ValueChange>& changes);

} // namespace toroid
