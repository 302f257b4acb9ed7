// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "layouts/layout.h"
#include "layouts/layout_update.h"
#include "layouts/layout_values.h"

#include <map>
#include <set>

namespace toroid {

/// Calculates the changes that updates would make to a layout. The layout itself isn't modified, so a failed update
/// changes nothing. The cost depends on how many ancestors and descendants an update reaches, not on the layout's size.
/// The layout must outlive the editor.
class LayoutEditor {
public:
    using Entities = std::span<const int>;

    explicit LayoutEditor(const Layout& layout)
        : m_layout(layout)
    {
    }

    /// `operands` has either one value for all entities or one for each. Dividing by zero changes nothing.
    Result<> set(Entities entities, int key, Operation operation, std::span<const Value> operands);
    /// Removes the entities' values for the key.
    Result<> unset(Entities entities, int key);
    /// Stores all the values before it recalculates any formula, so that no formula reads a mix of old and new ones.
    Result<> setTogether(std::span<const LayoutChange> values);

    /// Propagates a key's values. Upwards, each ancestor gets the consolidation of the entities that it encloses, or
    /// with Set the value itself. Downwards, a Sum is divided evenly at each level, and any other consolidation copies
    /// the value.
    Result<> update(Entities entities, int key, Direction direction, Consolidation consolidation);

    Result<> setAndUpdate(Entities entities, int key, Operation operation, std::span<const Value> operands,
                          Direction direction, Consolidation consolidation);

    /// Consolidates the subtrees of the entities from the leaves up, and returns each entity's result.
    Result<std::vector<std::optional<Value>>> updateAndGet(Entities entities, int key, Consolidation consolidation);

    /// Calculates every key that has a formula, on every entity that has the key.
    Result<> calculateAll();

    [[nodiscard]] const Value* get(int entity, int key) const { return valuesOf(entity).valueOf(key); }
    [[nodiscard]] std::vector<LayoutChange> changes() const;

private:
    [[nodiscard]] const EntityValues& valuesOf(int entity) const;
    /// Lists the ancestors or descendants of the entities, deepest first.
    [[nodiscard]] std::vector<int> ancestorsOrDescendants(Entities entities, Direction direction) const;
    [[nodiscard]] std::optional<double> consolidatedValue(int entity, int key, Consolidation consolidation) const;
    [[nodiscard]] std::optional<double> formulaValue(int entity, const Formula& formula) const;

    void setValue(int entity, int key, std::optional<Value> value);
    Result<> setNumber(int entity, int key, std::optional<double> number);
    Result<> consolidate(Entities deepestFirst, int key, Consolidation consolidation);
    Result<> divideAmongChildren(int entity, int key);
    Result<> calculate(Entities entities, int key);
    /// Recalculates the formula keys that depend on values set since the last call.
    Result<> recalculate();

    const Layout& m_layout;
    std::map<int, EntityValues> m_editedValuesByEntity;
    /// The entity and the key of each value that was set.
    std::set<std::pair<int, int>> m_changed;
    /// For each key, the entities whose value has changed since recalculate() last ran.
    std::map<int, std::vector<int>> m_newlyChangedByKey;
};

} // namespace toroid
