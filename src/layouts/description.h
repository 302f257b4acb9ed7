// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/keywords.h"
#include "layouts/value.h"

#include <optional>
#include <vector>

namespace toroid {

/// How a key's value follows from another key's, on the entities below or above.
struct Formula {
    enum class Kind : std::uint8_t { Sum = 0, Mean = 1, Min = 2, Max = 3, Count = 4, ParentSum = 5, Share = 6 };

    Kind kind = Kind::Sum;
    /// A key's number. `Count` has none.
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
};

/// A layout as its file gives it. Keys and entities are known by their places here, and the first entity is the root.
struct LayoutDescription {
    std::string name;
    /// The `default` of `power/default`.
    std::string variant;
    int priority = 0;
    std::vector<LayoutKey> keys;
    std::vector<LayoutEntity> entities;
    /// For a layout that shows a part of the cluster as it is, what that part is. Its values can't be set.
    std::string liveSource;
};

/// One value as an update has left it.
struct LayoutChange {
    int entity = 0;
    int key = 0;
    Value value;
};

/// Entities that enclose each other in a ring, the first again at the end; or none.
std::vector<int> findCycle(const std::vector<LayoutEntity>& entities);

/// Those that the root reaches, each once, depth first.
std::vector<int> depthFirst(const std::vector<LayoutEntity>& entities, int root);

} // namespace toroid
