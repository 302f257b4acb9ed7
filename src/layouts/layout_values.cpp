// SPDX-License-Identifier: GPL-3.0-only
#include "layouts/layout_values.h"

#include "layouts/layout_shape.h"

#include <algorithm>
#include <cmath>

namespace toroid {
namespace {

using Slot = EntityValues::Slot;

const Slot* findSlot(const EntityValues& values, int key)
{
    const auto found = std::ranges::lower_bound(values.entries, key, {}, &Slot::key);
    return found != values.entries.end() && found->key == key ? &*found : nullptr;
}

/// Returns what an entity adds to a total above it. An entity without a value adds the subtotal below it instead,
/// unless it is expanded (see LayoutShape::Addend).
Subtotal contribution(const Slot& slot, bool isExpanded)
{
    if (!slot.value || (isExpanded && slot.below.count > 0))
        return isExpanded ? Subtotal() : slot.below;
    const double number = numberOf(*slot.value);
    return {std::holds_alternative<double>(*slot.value) ? std::round(number * millionthsPerUnit) : number, 1};
}

/// Applies `change` to one key of one entity, and passes the difference on to the totals that the entity adds to.
void changeSlot(const LayoutShape& shape, const std::function<EntityValues&(int)>& edit, int entity, int key,
                const std::function<void(Slot&)>& change)
{
    auto& slot = edit(entity).slotFor(key);
    const std::array before{contribution(slot, /*isExpanded=*/false), contribution(slot, /*isExpanded=*/true)};
    change(slot);
    const std::array after{contribution(slot, /*isExpanded=*/false), contribution(slot, /*isExpanded=*/true)};
    const LayoutShape::Addend parent{shape.soleParents[entity]};
    for (const auto& total :
         parent.entity != LayoutShape::none ? std::span(&parent, 1) : std::span(shape.places[entity].addsTo)) {
        const auto expandedIndex = total.isExpanded ? 1 : 0;
        const Subtotal difference{after[expandedIndex].sum - before[expandedIndex].sum,
                                  after[expandedIndex].count - before[expandedIndex].count};
        if (difference == Subtotal())
            continue;
        changeSlot(shape, edit, total.entity, key, [&](Slot& ancestorSlot) {
            ancestorSlot.below = {ancestorSlot.below.sum + difference.sum, ancestorSlot.below.count + difference.count};
        });
    }
}

} // namespace

const Value* EntityValues::valueOf(int key) const
{
    const auto* slot = findSlot(*this, key);
    return slot != nullptr && slot->value ? &*slot->value : nullptr;
}

Subtotal EntityValues::below(int key) const
{
    const auto* slot = findSlot(*this, key);
    return slot != nullptr ? slot->below : Subtotal();
}

Slot& EntityValues::slotFor(int key)
{
    const auto position = std::ranges::lower_bound(entries, key, {}, &Slot::key);
    return position != entries.end() && position->key == key ? *position : *entries.insert(position, Slot{key});
}

void storeValue(const LayoutShape& shape, const std::function<EntityValues&(int)>& edit, int entity, int key,
                std::optional<Value> value)
{
    changeSlot(shape, edit, entity, key, [&](Slot& slot) { slot.value = std::move(value); });
}

} // namespace toroid
