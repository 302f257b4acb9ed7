// SPDX-License-Identifier: GPL-3.0-only
#include "layouts/layout_shape.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <ranges>
#include <unordered_map>

namespace toroid {
namespace {

Result<> checkIndexes(const LayoutDescription& description)
{
    const auto isKey = [&](int key) { return key >= 0 && key < std::ssize(description.keys); };
    const auto isEntity = [&](int entity) { return entity >= 0 && entity < std::ssize(description.entities); };
    const auto hasValidIndexes = [&](const LayoutEntity& entity) {
        return std::ranges::all_of(entity.children, isEntity) && std::ranges::all_of(entity.links, isEntity)
               && std::ranges::all_of(entity.values, isKey, &KeyValue::key);
    };
    const auto hasValidSource = [&](const LayoutKey& key) {
        return !key.formula || isKey(key.formula->source.value_or(0));
    };
    if (description.entities.empty() || !std::ranges::all_of(description.entities, hasValidIndexes)
        || !std::ranges::all_of(description.keys, hasValidSource))
        return fail("it refers to keys or entities that it lacks");
    return {};
}

Result<> checkFormulas(const std::vector<LayoutKey>& keys)
{
    const auto sourceOf = [&](const LayoutKey& key) {
        return key.formula && key.formula->source ? &keys[*key.formula->source] : nullptr;
    };
    for (const auto& key : keys) {
        const auto* source = sourceOf(key);
        for (std::size_t steps = 0; source != nullptr && steps < keys.size(); ++steps, source = sourceOf(*source)) {
            if (source == &key)
                return fail("{} is calculated from itself", key.name);
        }
    }
    return {};
}

/// Sets each entity's depth, and returns the entities ordered so that each comes after all of its parents.
std::vector<int> measureDepths(LayoutShape& shape)
{
    auto order = shape.roots;
    std::vector<std::size_t> parentsSeen(shape.places.size());
    for (std::size_t next = 0; next < order.size(); ++next) {
        const int entity = order[next];
        for (const int child : shape.description.entities[entity].children) {
            auto& place = shape.places[child];
            place.depth = std::max(place.depth, shape.places[entity].depth + 1);
            shape.depth = std::max(shape.depth, place.depth);
            if (++parentsSeen[child] == place.parents.size())
                order.push_back(child);
        }
    }
    return order;
}

/// Finds the addends of an entity's total when some entity below it has several parents.
class AddendFinder {
public:
    explicit AddendFinder(const std::vector<LayoutEntity>& entities)
        : m_entities(entities)
    {
    }

    std::vector<LayoutShape::Addend> addendsOf(int top)
    {
        countParents(top);
        collectAddends(top);
        return std::move(m_addends);
    }

private:
    struct Visit {
        /// How many of the entity's parents are `top` or below it. With more than one, the entity is multi-parent.
        int parentsReached = 0;
        std::optional<bool> enclosesMultiParent;
        bool isAddend = false;
    };

    void countParents(int entity)
    {
        for (const int child : m_entities[entity].children) {
            if (++m_visits[child].parentsReached == 1)
                countParents(child);
        }
    }

    bool enclosesMultiParent(int entity)
    {
        auto& cachedAnswer = m_visits[entity].enclosesMultiParent;
        if (!cachedAnswer)
            cachedAnswer = std::ranges::any_of(m_entities[entity].children, [&](int child) {
                return m_visits[child].parentsReached > 1 || enclosesMultiParent(child);
            });
        return *cachedAnswer;
    }

    void collectAddends(int entity)
    {
        for (const int child : m_entities[entity].children) {
            if (std::exchange(m_visits[child].isAddend, true))
                continue;
            m_addends.push_back({child, enclosesMultiParent(child)});
            if (m_addends.back().isExpanded)
                collectAddends(child);
        }
    }

    const std::vector<LayoutEntity>& m_entities;
    std::unordered_map<int, Visit> m_visits;
    std::vector<LayoutShape::Addend> m_addends;
};

void findAddends(LayoutShape& shape, const std::vector<int>& parentsFirst)
{
    const auto& entities = shape.description.entities;
    std::vector<bool> isAboveMultiParent(entities.size());
    for (const int entity : std::views::reverse(parentsFirst)) {
        auto& addends = shape.places[entity].addends;
        for (const int child : entities[entity].children) {
            isAboveMultiParent[entity] =
                isAboveMultiParent[entity] || isAboveMultiParent[child] || shape.places[child].parents.size() > 1;
            addends.push_back({child});
        }
        if (isAboveMultiParent[entity])
            addends = AddendFinder(entities).addendsOf(entity);
        for (const auto& addend : addends)
            shape.places[addend.entity].addsTo.push_back({entity, addend.isExpanded});
    }
}

} // namespace

Result<LayoutShape> LayoutShape::of(LayoutDescription description)
{
    TRY(checkIndexes(description));
    TRY(checkFormulas(description.keys));
    LayoutShape shape{.description = std::move(description)};
    const auto& entities = shape.description.entities;
    shape.places.resize(entities.size());
    shape.nameTable.assign(std::bit_ceil(2 * entities.size()), none);
    for (int entity = 0; entity < std::ssize(entities); ++entity) {
        if (int& slotEntity = shape.nameTable[shape.slotOf(entities[entity].name)]; slotEntity == none)
            slotEntity = entity;
        shape.fanOut = std::max(shape.fanOut, static_cast<int>(entities[entity].children.size()));
        for (const int child : entities[entity].children)
            shape.places[child].parents.push_back(entity);
    }
    for (int entity = 0; entity < std::ssize(entities); ++entity) {
        if (shape.places[entity].parents.empty())
            shape.roots.push_back(entity);
    }
    const auto order = measureDepths(shape);
    if (order.size() != entities.size())
        return fail("some of its entities enclose each other");
    if (shape.depth > maxDepth)
        return fail("it is {} levels deep, and may be {} at most", shape.depth, maxDepth);
    findAddends(shape, order);
    for (const auto& place : shape.places) {
        const bool hasSoleParent =
            place.parents.size() == 1 && place.addsTo.size() == 1 && !place.addsTo.front().isExpanded;
        shape.soleParents.push_back(hasSoleParent ? place.parents.front() : none);
    }
    return shape;
}

std::size_t LayoutShape::slotOf(const std::string& name) const
{
    const auto mask = nameTable.size() - 1;
    auto slot = std::hash<std::string>()(name) & mask;
    while (nameTable[slot] != none && description.entities[nameTable[slot]].name != name)
        slot = (slot + 1) & mask;
    return slot;
}

} // namespace toroid
