// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "layouts/layout.h"
#include "layouts/layout_update.h"
#include "layouts/layout_values.h"

#include <map>
#include <set>

namespace toroid {

/// Works out what updates do to a layout, and leaves the layout itself alone, so one that fails changes nothing.
/// It costs only the entities on the paths that it touches. The layout must outlive it.
class LayoutEditor {
public:
    using Entities = std::span<const int>;

    explicit LayoutEditor(const Layout& layout)
        : m_layout(layout)
    {
    }

    /// There is one operand for all entities, or one for each. Dividing by zero changes nothing.
    Result<> set(Entities entities, int key, Operation operation, std::span<const Value> operands);

    /// Up, each entity above gets the consolidation of those that it encloses, or with Set the value itself.
    /// Down, a Sum is divided evenly at each level, and anything else is copied.
    Result<> update(Entities entities, int key, Direction direction, Consolidation consolidation);

    Result<> setAndUpdate(Entities entities, int key, Operation operation, std::span<const Value> operands,
                          Direction direction, Consolidation consolidation);

    /// Consolidates all that is below the entities, from the leaves up.
    Result<std::vector<std::optional<Value>>> updateAndGet(Entities entities, int key, Consolidation consolidation);

    Result<> calculateAll();

    [[nodiscard]] const Value* get(int entity, int key) const { return valuesOf(entity).valueOf(key); }
    [[nodiscard]] std::vector<LayoutChange> changes() const;

private:
    [[nodiscard]] const EntityValues& valuesOf(int entity) const;
    /// Those above or below the entities, deepest first.
    [[nodiscard]] std::vector<int> reach(Entities entities, Direction direction) const;
    [[nodiscard]] std::optional<double> consolidated(int entity, int key, Consolidation consolidation) const;
    [[nodiscard]] std::optional<double> calculated(int entity, const Formula& formula) const;

    void put(int entity, int key, Value value);
    Result<> putNumber(int entity, int key, std::optional<double> number);
    Result<> consolidate(Entities deepestFirst, int key, Consolidation consolidation);
    Result<> divide(int entity, int key);
    Result<> calculate(Entities entities, int key);
    /// Brings the keys with formulas up to date with what has been put since the last time.
    Result<> settle();

    const Layout& m_layout;
    std::map<int, EntityValues> m_edited;
    /// Entities and keys.
    std::set<std::pair<int, int>> m_changed;
    std::map<int, std::vector<int>> m_unsettledByKey;
};

} // namespace toroid
