// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "layouts/description.h"

namespace toroid {

/// The part of a layout that never changes: its description, and indexes that are built from it.
struct LayoutShape {
    static constexpr int maxDepth = 1000;
    static constexpr int none = -1;

    /// An entity whose value goes into another entity's total. In a tree, an entity's addends are its children. If some
    /// descendant has several parents below the entity, the entities between the two are expanded: their children
    /// become addends too, so that the descendant counts only once. An expanded entity's own value counts only if
    /// nothing below it has one.
    struct Addend {
        int entity = 0;
        bool isExpanded = false;
    };

    /// Where an entity stands among the others.
    struct Place {
        std::vector<int> parents;
        std::vector<Addend> addends;
        /// The reverse of `addends`: each `entity` is an ancestor whose total includes this one, and `isExpanded` says
        /// whether this one is expanded in that total.
        std::vector<Addend> addsTo;
        /// The length of the longest path from a root, so it is greater than any parent's depth.
        int depth = 0;
    };

    LayoutDescription description;
    std::vector<int> roots;
    std::vector<Place> places;
    /// Each entity's parent, if it has just one and adds to no other entity's total; otherwise `none`. This and
    /// `nameTable` are flat arrays, because an update of a large layout is limited by memory latency.
    std::vector<int> soleParents;
    /// A hash table from names to entities, with linear probing.
    std::vector<int> nameTable;
    int depth = 0;
    int fanOut = 0;

    /// Returns the slot of `nameTable` that holds the name, or the free slot where it belongs.
    [[nodiscard]] std::size_t slotOf(const std::string& name) const;

    /// Fails on indexes that are out of range, and on cycles among enclosures or formulas.
    static Result<LayoutShape> of(LayoutDescription description);
};

} // namespace toroid
