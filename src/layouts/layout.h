// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/shared_table.h"
#include "layouts/description.h"

#include <memory>
#include <span>

namespace toroid {

struct EntityValues;
struct LayoutShape;

/// A tree of entities with typed values, in which an entity may have several parents. Copies share what hasn't changed.
/// LayoutEditor works out changes.
class Layout {
public:
    static constexpr int root = 0;

    /// Only good for being assigned to.
    Layout() = default;
    /// Calculates the keys that have formulas.
    static Result<Layout> of(LayoutDescription description);

    /// With the values that it began with.
    [[nodiscard]] const LayoutDescription& description() const;
    [[nodiscard]] const LayoutShape& shape() const { return *m_shape; }
    [[nodiscard]] const std::string& name() const { return description().name; }
    /// `power/default`.
    [[nodiscard]] std::string fullName() const;
    /// By its name or its full name, in any case.
    [[nodiscard]] bool isCalled(std::string_view text) const;
    [[nodiscard]] bool isLive() const { return !description().liveSource.empty(); }

    [[nodiscard]] const std::vector<LayoutKey>& keys() const { return description().keys; }
    [[nodiscard]] const std::vector<LayoutEntity>& entities() const { return description().entities; }
    [[nodiscard]] const std::vector<int>& parentsOf(int entity) const;
    /// The most steps from the root to an entity, and the most children of one.
    [[nodiscard]] int depth() const;
    [[nodiscard]] int fanOut() const;

    /// Ignores case.
    [[nodiscard]] std::optional<int> findKey(std::string_view name) const;
    [[nodiscard]] std::optional<int> findEntity(const std::string& name) const;
    /// These two say what is unknown. `*` is all entities, depth first, and an empty `type` is any.
    [[nodiscard]] Result<int> requireKey(std::string_view name) const;
    [[nodiscard]] Result<std::vector<int>> list(std::string_view entityList, std::string_view type = {}) const;

    /// Null where the entity lacks the key.
    [[nodiscard]] const Value* get(int entity, int key) const;
    [[nodiscard]] std::vector<const Value*> get(std::span<const int> ofEntities, int key) const;
    [[nodiscard]] std::vector<const Value*> get(int entity, std::span<const int> ofKeys) const;
    /// The entity's own number, or else the sum of those below it; nothing if there are none.
    [[nodiscard]] std::optional<double> total(int entity, int key) const;
    [[nodiscard]] const EntityValues& valuesOf(int entity) const;

    /// Takes the value as it is, and calculates nothing from it. An unknown entity or key is ignored.
    void write(const LayoutChange& change);

private:
    std::shared_ptr<const LayoutShape> m_shape;
    SharedTable<EntityValues> m_values;
};

} // namespace toroid
