// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "layouts/description.h"

namespace toroid {

/// All of a layout that never changes.
struct LayoutShape {
    static constexpr int deepest = 1000;
    static constexpr int none = -1;

    /// One entity's part in the total of another. In a tree an entity's terms are its children. Where some entity
    /// can be reached in two ways, those above it are opened: what they enclose becomes a term instead, so that
    /// nothing counts twice, and their own value counts only if nothing below them has one.
    struct Term {
        int entity = 0;
        bool isOpened = false;
    };

    struct Links {
        std::vector<int> parents;
        std::vector<Term> terms;
        /// Those of which it is a term.
        std::vector<Term> totals;
        /// The longest way from the root, so it is always more than any parent's.
        int depth = 0;
    };

    LayoutDescription description;
    std::vector<Links> links;
    /// These two are packed, as an update of a large layout spends most of its time waiting for memory. The first has
    /// each entity's one parent, where that is also the only total that it is a term of, and else `none`.
    std::vector<int> soleParents;
    /// Entities by the hash of their names, with linear probing.
    std::vector<int> nameTable;
    int depth = 0;
    int fanOut = 0;

    /// Where in `nameTable` that entity is, or would go.
    [[nodiscard]] std::size_t placeOf(const std::string& name) const;

    /// Refuses numbers that are out of range, cycles among entities or formulas, and entities outside the root.
    static Result<LayoutShape> of(LayoutDescription description);
};

} // namespace toroid
