// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "layouts/value.h"

#include <functional>
#include <optional>
#include <vector>

namespace toroid {

struct LayoutShape;

/// The sum and number of some values. Real ones count in millionths, so that taking one out again is exact.
struct Tally {
    double sum = 0;
    int count = 0;

    [[nodiscard]] double total(ValueType type) const { return type == ValueType::Real ? sum / 1e6 : sum; }
    bool operator==(const Tally&) const = default;
};

/// One entity's values, each with the tally of that key below the entity. Keeping the tallies current is what lets
/// a consolidation skip the siblings on its way up.
struct EntityValues {
    struct Slot {
        int key = 0;
        std::optional<Value> value;
        Tally below;
    };

    /// In order of key.
    std::vector<Slot> entries;

    [[nodiscard]] const Value* valueOf(int key) const;
    [[nodiscard]] Tally below(int key) const;
    Slot& slotFor(int key);
};

/// Sets one value, and adjusts the tallies above it. `edit` gives an entity's values for writing.
void storeValue(const LayoutShape& shape, const std::function<EntityValues&(int)>& edit, int entity, int key,
                Value value);

} // namespace toroid
