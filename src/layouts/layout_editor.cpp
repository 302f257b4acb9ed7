// SPDX-License-Identifier: GPL-3.0-only
#include "layouts/layout_editor.h"

#include "layouts/layout_shape.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace toroid {
namespace {

std::optional<double> applyOperation(double currentValue, Operation operation, double operand)
{
    switch (operation) {
    case Operation::Set: return operand;
    case Operation::Sum: return currentValue + operand;
    case Operation::Subtract: return currentValue - operand;
    case Operation::Multiply:
        // An integer key truncates the product, and 100 * 0.29 is just under 29 as a double, so round it first.
        return std::round(currentValue * operand * millionthsPerUnit) / millionthsPerUnit;
    case Operation::Unset: return std::nullopt;
    case Operation::Divide: break;
    }
    return operand != 0 ? std::optional(std::round(currentValue / operand * millionthsPerUnit) / millionthsPerUnit)
                        : std::nullopt;
}

bool readsParents(const Formula& formula)
{
    return formula.kind == Formula::Kind::ParentSum || formula.kind == Formula::Kind::Share;
}

} // namespace

Result<> LayoutEditor::set(Entities entities, int key, Operation operation, std::span<const Value> operands)
{
    for (std::size_t i = 0; i < entities.size(); ++i) {
        const auto& operand = operands[operands.size() > 1 ? i : 0];
        const auto* currentValue = get(entities[i], key);
        if (operation == Operation::Set && m_layout.keys()[key].type == ValueType::Text)
            setValue(entities[i], key, formatValue(operand));
        else
            TRY(setNumber(
                entities[i], key,
                applyOperation(currentValue != nullptr ? numberOf(*currentValue) : 0, operation, numberOf(operand))));
    }
    return recalculate();
}

Result<> LayoutEditor::unset(Entities entities, int key)
{
    for (const int entity : entities)
        setValue(entity, key, std::nullopt);
    return recalculate();
}

Result<> LayoutEditor::setTogether(std::span<const LayoutChange> values)
{
    for (const auto& [entity, key, value, isUnset] : values)
        setValue(entity, key, isUnset ? std::nullopt : std::optional(value));
    return recalculate();
}

Result<> LayoutEditor::update(Entities entities, int key, Direction direction, Consolidation consolidation)
{
    if (direction == Direction::None)
        return {};
    if (direction == Direction::Up && consolidation != Consolidation::Set) {
        TRY(consolidate(ancestorsOrDescendants(entities, direction), key, consolidation));
        return recalculate();
    }
    for (const int origin : entities) {
        if (get(origin, key) == nullptr)
            return fail("{} has no {} to pass on", m_layout.entities()[origin].name, m_layout.keys()[key].name);
        const auto value = *get(origin, key);
        const auto reachedEntities = ancestorsOrDescendants({&origin, 1}, direction);
        if (consolidation == Consolidation::Sum) {
            TRY(divideAmongChildren(origin, key));
            TRY(consolidate(reachedEntities, key, consolidation));
        } else {
            std::ranges::for_each(reachedEntities, [&](int entity) { setValue(entity, key, value); });
        }
    }
    return recalculate();
}

Result<> LayoutEditor::setAndUpdate(Entities entities, int key, Operation operation, std::span<const Value> operands,
                                    Direction direction, Consolidation consolidation)
{
    TRY(set(entities, key, operation, operands));
    return update(entities, key, direction, consolidation);
}

Result<std::vector<std::optional<Value>>> LayoutEditor::updateAndGet(Entities entities, int key,
                                                                     Consolidation consolidation)
{
    if (consolidation == Consolidation::Set)
        return fail("Consolidation=Set needs a Direction to pass the value on in");
    for (const int entity : entities) {
        TRY(consolidate(ancestorsOrDescendants({&entity, 1}, Direction::Down), key, consolidation));
        TRY(consolidate({&entity, 1}, key, consolidation));
    }
    TRY(recalculate());

    std::vector<std::optional<Value>> values;
    for (const int entity : entities)
        values.push_back(get(entity, key) != nullptr ? std::optional(*get(entity, key)) : std::nullopt);
    return values;
}

Result<> LayoutEditor::calculateAll()
{
    std::vector<int> allEntities(m_layout.entities().size());
    std::iota(allEntities.begin(), allEntities.end(), 0);
    for (int key = 0; key < std::ssize(m_layout.keys()); ++key)
        TRY(calculate(allEntities, key));
    return recalculate();
}

std::vector<LayoutChange> LayoutEditor::changes() const
{
    std::vector<LayoutChange> list;
    for (const auto& [entity, key] : m_changed) {
        const auto* before = m_layout.get(entity, key);
        const auto* after = get(entity, key);
        if (after == nullptr && before != nullptr)
            list.push_back({.entity = entity, .key = key, .isUnset = true});
        else if (after != nullptr && (before == nullptr || *before != *after))
            list.push_back({entity, key, *after});
    }
    return list;
}

const EntityValues& LayoutEditor::valuesOf(int entity) const
{
    const auto edited = m_editedValuesByEntity.find(entity);
    return edited != m_editedValuesByEntity.end() ? edited->second : m_layout.valuesOf(entity);
}

std::vector<int> LayoutEditor::ancestorsOrDescendants(Entities entities, Direction direction) const
{
    // In a tree where each entity has one parent, the path to the root is already deepest first.
    if (direction == Direction::Up && entities.size() == 1) {
        const auto& parents = m_layout.shape().soleParents;
        std::vector<int> path;
        int top = entities.front();
        for (; parents[top] != LayoutShape::none; top = parents[top])
            path.push_back(parents[top]);
        if (m_layout.parentsOf(top).empty())
            return path;
    }
    std::set<int> seen;
    for (std::vector toVisit(entities.begin(), entities.end()); !toVisit.empty();) {
        const int entity = toVisit.back();
        toVisit.pop_back();
        const auto& next =
            direction == Direction::Up ? m_layout.parentsOf(entity) : m_layout.entities()[entity].children;
        std::ranges::copy_if(next, std::back_inserter(toVisit), [&](int other) { return seen.insert(other).second; });
    }
    std::vector reachedEntities(seen.begin(), seen.end());
    std::ranges::sort(reachedEntities, std::greater(),
                      [&](int entity) { return m_layout.shape().places[entity].depth; });
    return reachedEntities;
}

std::optional<double> LayoutEditor::consolidatedValue(int entity, int key, Consolidation consolidation) const
{
    const auto below = valuesOf(entity).below(key);
    if (below.count == 0)
        return std::nullopt;
    if (consolidation != Consolidation::Min && consolidation != Consolidation::Max)
        return below.total(m_layout.keys()[key].type) / (consolidation == Consolidation::Mean ? below.count : 1);

    std::optional<double> extreme;
    // An entity with several parents is visited only once.
    std::set<int> visitedBranches;
    for (std::vector toVisit{entity}; !toVisit.empty();) {
        const auto& children = m_layout.entities()[toVisit.back()].children;
        toVisit.pop_back();
        for (const int child : children) {
            const auto* value = get(child, key);
            if (value == nullptr && visitedBranches.insert(child).second)
                toVisit.push_back(child);
            const auto number = value != nullptr ? std::optional(numberOf(*value)) : std::nullopt;
            if (number && (!extreme || (consolidation == Consolidation::Min ? number < extreme : number > extreme)))
                extreme = number;
        }
    }
    return extreme;
}

std::optional<double> LayoutEditor::formulaValue(int entity, const Formula& formula) const
{
    const auto childCount = [&](int parentEntity) {
        return static_cast<double>(m_layout.entities()[parentEntity].children.size());
    };
    // Only `Count` has no source key.
    if (!formula.source)
        return childCount(entity);
    if (!readsParents(formula)) {
        // The array is in the order of Formula::Kind. A damaged file may hold any number as the kind, hence the modulo.
        constexpr std::array consolidationByKind{Consolidation::Sum, Consolidation::Mean, Consolidation::Min,
                                                 Consolidation::Max};
        return consolidatedValue(
            entity, *formula.source,
            consolidationByKind[static_cast<std::size_t>(formula.kind) % consolidationByKind.size()]);
    }
    std::optional<double> sum;
    for (const int parent : m_layout.parentsOf(entity)) {
        if (const auto* value = get(parent, *formula.source))
            sum = sum.value_or(0) + numberOf(*value) / (formula.kind == Formula::Kind::Share ? childCount(parent) : 1);
    }
    return sum;
}

void LayoutEditor::setValue(int entity, int key, std::optional<Value> value)
{
    if (const auto* currentValue = get(entity, key); currentValue != nullptr ? value == *currentValue : !value)
        return;
    const auto edit = [&](int edited) -> EntityValues& {
        return m_editedValuesByEntity.try_emplace(edited, m_layout.valuesOf(edited)).first->second;
    };
    storeValue(m_layout.shape(), edit, entity, key, std::move(value));
    m_changed.emplace(entity, key);
    m_newlyChangedByKey[key].push_back(entity);
}

Result<> LayoutEditor::setNumber(int entity, int key, std::optional<double> number)
{
    if (!number)
        return {};
    auto value = valueOfNumber(*number, m_layout.keys()[key].type);
    if (!value)
        return fail("{} of {}: {}", m_layout.keys()[key].name, m_layout.entities()[entity].name,
                    value.error().message());
    setValue(entity, key, std::move(*value));
    return {};
}

Result<> LayoutEditor::consolidate(Entities deepestFirst, int key, Consolidation consolidation)
{
    for (const int entity : deepestFirst)
        TRY(setNumber(entity, key, consolidatedValue(entity, key, consolidation)));
    return {};
}

/// Divides the entity's value evenly among the entities below it. The remainder goes to the first children, so that the
/// parts add up to the whole.
Result<> LayoutEditor::divideAmongChildren(int entity, int key)
{
    const auto& addends = m_layout.shape().places[entity].addends;
    // The smallest step between two values of the key.
    const double unit = m_layout.keys()[key].type == ValueType::Real ? 1e-6 : 1;
    double remainingUnits = std::round(numberOf(*get(entity, key)) / unit);
    auto partsLeft = std::ranges::count(addends, false, &LayoutShape::Addend::isExpanded);
    for (const auto& addend : addends) {
        if (addend.isExpanded)
            continue;
        const double part = std::ceil(remainingUnits / static_cast<double>(partsLeft--));
        remainingUnits -= part;
        TRY(setNumber(addend.entity, key, part * unit));
        TRY(divideAmongChildren(addend.entity, key));
    }
    return {};
}

/// Applies the key's formula, if it has one, to those of the entities that have the key.
Result<> LayoutEditor::calculate(Entities entities, int key)
{
    const auto& formula = m_layout.keys()[key].formula;
    if (!formula)
        return {};
    for (const int entity : entities) {
        if (get(entity, key) != nullptr)
            TRY(setNumber(entity, key, formulaValue(entity, *formula)));
    }
    return {};
}

Result<> LayoutEditor::recalculate()
{
    while (!m_newlyChangedByKey.empty()) {
        const auto entry = m_newlyChangedByKey.extract(m_newlyChangedByKey.begin());
        const int changedKey = entry.key();
        const auto& changedEntities = entry.mapped();
        TRY(calculate(changedEntities, changedKey));
        for (int key = 0; key < std::ssize(m_layout.keys()); ++key) {
            if (const auto& formula = m_layout.keys()[key].formula; formula && formula->source == changedKey)
                TRY(calculate(
                    ancestorsOrDescendants(changedEntities, readsParents(*formula) ? Direction::Down : Direction::Up),
                    key));
        }
    }
    return {};
}

} // namespace toroid
