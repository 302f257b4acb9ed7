// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "layouts/description.h"

#include <unordered_map>

namespace toroid {

/// All of a layout that never changes.
struct LayoutShape {
    static constexpr int deepest = 1000;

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
    std::unordered_map<std::string, int> entityByName;
    int depth = 0;
    int fanOut = 0;

    /// Refuses numbers that are out of range, cycles among entities or formulas, and entities outside the root.
    static Result<LayoutShape> of(LayoutDescription description);
};

} // namespace toroid
