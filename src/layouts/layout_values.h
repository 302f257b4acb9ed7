// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "layouts/value.h"

#include <functional>
#include <optional>
#include <vector>

namespace toroid {

struct LayoutShape;

/// The sum and the number of some values. Real values are summed in whole millionths, so that removing a value from the
/// sum leaves no rounding error.
struct Subtotal {
    double sum = 0;
    int count = 0;

    [[nodiscard]] double total(ValueType type) const { return type == ValueType::Real ? sum / millionthsPerUnit : sum; }
    bool operator==(const Subtotal&) const = default;
};

/// One entity's values, each with the subtotal of that key below the entity. Because the subtotals are kept current, a
/// consolidation needn't visit siblings on its way to the root.
struct EntityValues {
    struct Slot {
        int key = 0;
        std::optional<Value> value;
        Subtotal below;
    };

    /// Sorted by key.
    std::vector<Slot> entries;

    [[nodiscard]] const Value* valueOf(int key) const;
    [[nodiscard]] Subtotal below(int key) const;
    Slot& slotFor(int key);
};

/// Sets or removes one value, and adjusts the subtotals above it. `edit` returns an entity's values for writing.
void storeValue(const LayoutShape& shape, const std::function<EntityValues&(int)>& edit, int entity, int key,
                std::optional<Value> value);

} // namespace toroid
