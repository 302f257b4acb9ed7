// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/shared_table.h"
#include "layouts/description.h"

#include <memory>
#include <span>

namespace toroid {

struct EntityValues;
struct LayoutShape;

/// One or more trees of entities with typed values, in which an entity may have several parents. Copies are cheap, as
/// they share the values that haven't changed. Use LayoutEditor to calculate the effect of an update.
class Layout {
public:
    /// Makes an invalid layout, which may only be assigned to.
    Layout() = default;
    /// Builds a layout, and calculates the keys that have formulas.
    static Result<Layout> of(LayoutDescription description);

    /// The description keeps the initial values, not the current ones.
    [[nodiscard]] const LayoutDescription& description() const;
    [[nodiscard]] const LayoutShape& shape() const { return *m_shape; }
    [[nodiscard]] const std::string& name() const { return description().name; }
    /// The name with its variant, as in `power/default`.
    [[nodiscard]] std::string fullName() const;
    /// Whether `text` is the layout's name or full name, ignoring case.
    [[nodiscard]] bool hasName(std::string_view text) const;
    /// Whether the layout is a read-only mirror of a part of the cluster's state.
    [[nodiscard]] bool isLive() const { return !description().liveSource.empty(); }

    [[nodiscard]] const std::vector<LayoutKey>& keys() const { return description().keys; }
    [[nodiscard]] const std::vector<LayoutEntity>& entities() const { return description().entities; }
    /// The entities that no other encloses, in the order of entities(). There is at least one.
    [[nodiscard]] const std::vector<int>& roots() const;
    [[nodiscard]] const std::vector<int>& parentsOf(int entity) const;
    /// depth() is the length of the longest path from a root, and fanOut() the most children that an entity has.
    [[nodiscard]] int depth() const;
    [[nodiscard]] int fanOut() const;

    /// Key names ignore case.
    [[nodiscard]] std::optional<int> findKey(std::string_view name) const;
    [[nodiscard]] std::optional<int> findEntity(const std::string& name) const;
    /// Like findKey(), but an unknown key is an error that lists the known ones.
    [[nodiscard]] Result<int> requireKey(std::string_view name) const;
    /// Finds the entities of a host list. `*` stands for all entities, depth first, and an empty `type` matches any.
    [[nodiscard]] Result<std::vector<int>> list(std::string_view entityList, std::string_view type = {}) const;

    /// Returns null for an entity that has no value for the key.
    [[nodiscard]] const Value* get(int entity, int key) const;
    /// Like get(), but returns a copy of the value.
    [[nodiscard]] std::optional<Value> copyOf(int entity, int key) const;
    /// Empty if the entity has no value for the key, or if the layout has no such entity or key.
    [[nodiscard]] std::optional<Value> copyOf(const std::string& entityName, std::string_view keyName) const;
    [[nodiscard]] std::vector<const Value*> get(std::span<const int> entityIndexes, int key) const;
    [[nodiscard]] std::vector<const Value*> get(int entity, std::span<const int> keyIndexes) const;
    /// Returns the entity's own value, or else the sum of the values below it. Empty if there are none.
    [[nodiscard]] std::optional<double> total(int entity, int key) const;
    [[nodiscard]] const EntityValues& valuesOf(int entity) const;

    /// Stores one value without recalculating any other. An unknown entity or key is ignored.
    void write(const LayoutChange& change);

private:
    std::shared_ptr<const LayoutShape> m_shape;
    SharedTable<EntityValues> m_values;
};

} // namespace toroid
