// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "layouts/description.h"

namespace toroid {

class Layout;

enum class Operation : std::uint8_t { Set = 0, Sum = 1, Subtract = 2, Multiply = 3, Divide = 4, Unset = 5 };
enum class Direction : std::uint8_t { None = 0, Up = 1, Down = 2 };
/// How the values of the entities below are combined into one. `Set` combines nothing, and copies a value instead.
enum class Consolidation : std::uint8_t { Sum = 0, Mean = 1, Set = 2, Min = 3, Max = 4 };

constexpr auto directions = std::to_array<Keyword<Direction>>({
    {Direction::None, "None"},
    {Direction::Up, "Up"},
    {Direction::Down, "Down"},
    {Direction::Up, "Parents"},
    {Direction::Down, "Children"},
});

constexpr auto consolidations = std::to_array<Keyword<Consolidation>>({
    {Consolidation::Sum, "Sum"},
    {Consolidation::Mean, "Mean"},
    {Consolidation::Set, "Set"},
    {Consolidation::Min, "Min"},
    {Consolidation::Max, "Max"},
    {Consolidation::Mean, "Avg"},
});

struct Assignment {
    std::string key;
    Operation operation = Operation::Set;
    /// One value for all entities, or `[300,310]` with one for each.
    std::string value;
};

/// An update with its names and values still as text, as scontrol takes it.
struct LayoutUpdate {
    std::string layout;
    /// A host list of entities, or `*` for all. If `type` is given, only the entities of that type are updated.
    std::string entities = "*";
    std::string type;
    std::vector<Assignment> assignments;
    /// Keys to consolidate without assigning to them. With no direction, their values are gathered from the entities'
    /// subtrees.
    Words keys;
    Direction direction = Direction::None;
    Consolidation consolidation = Consolidation::Sum;
};

/// Calculates the values that the update would change.
Result<std::vector<LayoutChange>> changesFor(const LayoutUpdate& update, const Layout& layout);

Result<> refuseReadOnlyKeys(const std::vector<LayoutChange>& changes, const Layout& layout);

/// Splits `[300,310]` or `[1-4]` into its items, of which there must be one or `count`. Other text is a single value.
Result<Words> splitValueList(std::string_view text, std::size_t count);

} // namespace toroid
