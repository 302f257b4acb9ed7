// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "layouts/description.h"

namespace toroid {

class Layout;

enum class Operation : std::uint8_t { Set = 0, Sum = 1, Subtract = 2, Multiply = 3, Divide = 4 };
enum class Direction : std::uint8_t { None = 0, Up = 1, Down = 2 };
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

/// An update in words, as scontrol takes it.
struct LayoutUpdate {
    std::string layout;
    /// As Layout::list() takes them.
    std::string entities = "*";
    std::string type;
    std::vector<Assignment> assignments;
    /// To be consolidated as they are. With no direction, they are gathered from all that is below the entities.
    Words keys;
    Direction direction = Direction::None;
    Consolidation consolidation = Consolidation::Sum;
};

/// The values that the update changes, or why it can't be made.
Result<std::vector<LayoutChange>> changesFor(const LayoutUpdate& update, const Layout& layout);

/// The text itself, or the items of `[300,310]` or `[1-4]`, of which there must be `count`.
Result<Words> dealValues(std::string_view text, std::size_t count);

} // namespace toroid
