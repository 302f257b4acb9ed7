// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/keywords.h"
#include "layouts/value.h"

#include <optional>
#include <vector>

namespace toroid {

/// Says how a key's value is calculated from another key's values on the entities below or above.
struct Formula {
    /// `Count` is the number of children. `ParentSum` adds up the parents' values, and `Share` does so after dividing
    /// each by that parent's number of children. The others combine the values below the entity.
    enum class Kind : std::uint8_t { Sum = 0, Mean = 1, Min = 2, Max = 3, Count = 4, ParentSum = 5, Share = 6 };

    Kind kind = Kind::Sum;
    /// The index of the key that is read. `Count` reads none.
    std::optional<int> source;

    bool operator==(const Formula&) const = default;
};

constexpr auto formulaKinds = std::to_array<Keyword<Formula::Kind>>({
    {Formula::Kind::Sum, "sum"},
    {Formula::Kind::Mean, "mean"},
    {Formula::Kind::Min, "min"},
    {Formula::Kind::Max, "max"},
    {Formula::Kind::Count, "count"},
    {Formula::Kind::ParentSum, "parents"},
    {Formula::Kind::Share, "share"},
});

struct LayoutKey {
    std::string name;
    ValueType type = ValueType::Integer;
    std::optional<Formula> formula;
    /// Set if the key is read into the cluster's configuration when the file loads, as an account's Fairshare is. An
    /// update would change the layout but not the configuration, so it is refused.
    bool isReadOnly = false;
};

struct KeyValue {
    int key = 0;
    Value value;
};

struct LayoutEntity {
    std::string name;
    std::string type;
    std::vector<int> children;
    std::vector<KeyValue> values;
    /// The entities that this one is linked to without enclosing them. Links may form cycles, and neither formulas nor
    /// updates follow them.
    std::vector<int> links;
};

/// A layout as its file describes it. Keys and entities are referred to by their indexes here. The entities that no
/// other encloses are the roots.
struct LayoutDescription {
    std::string name;
    /// The second part of the full name: `default` in `power/default`.
    std::string variant;
    /// Where several layouts give an entity the same key, EntityPool reads the one with the highest priority.
    int priority = 0;
    std::vector<LayoutKey> keys;
    std::vector<LayoutEntity> entities;
    /// Set for a read-only layout that mirrors a part of the cluster's state. It names that part for the user.
    std::string liveSource;
};

/// The new value of one key of one entity, after an update.
struct LayoutChange {
    int entity = 0;
    int key = 0;
    Value value;
    /// The entity no longer has a value for the key, and `value` means nothing.
    bool isUnset = false;
};

/// Returns entities that enclose each other in a cycle, such as a, b, a. Empty if there is no cycle.
std::vector<int> findCycle(const std::vector<LayoutEntity>& entities);

/// Lists each entity that can be reached from `roots` once, depth first. Links aren't followed.
std::vector<int> depthFirst(const std::vector<LayoutEntity>& entities, const std::vector<int>& roots);

} // namespace toroid
