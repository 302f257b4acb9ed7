// SPDX-License-Identifier: GPL-3.0-only
#include "layouts/layout.h"

#include "layouts/layout_editor.h"
#include "layouts/layout_shape.h"
#include "layouts/layout_values.h"
#include "slurmtext/host_list.h"

#include <algorithm>

namespace toroid {

Result<Layout> Layout::of(LayoutDescription description)
{
    Layout layout;
    layout.m_shape = std::make_shared<const LayoutShape>(TRY(LayoutShape::of(std::move(description))));
    const auto& entities = layout.entities();
    // Allocating the entities' values in entity order keeps them close together in memory.
    for (int entity = 0; entity < std::ssize(entities); ++entity)
        layout.m_values.put(entity, {}).entries.reserve(entities[entity].values.size());
    for (int entity = 0; entity < std::ssize(entities); ++entity) {
        for (const auto& [key, value] : entities[entity].values)
            layout.write({entity, key, value});
    }

    LayoutEditor editor(layout);
    TRY(editor.calculateAll());
    for (const auto& change : editor.changes())
        layout.write(change);
    return layout;
}

const LayoutDescription& Layout::description() const
{
    return m_shape->description;
}

std::string Layout::fullName() const
{
    return name() + '/' + description().variant;
}

bool Layout::hasName(std::string_view text) const
{
    return equalsIgnoringCase(text, name()) || equalsIgnoringCase(text, fullName());
}

const std::vector<int>& Layout::roots() const
{
    return m_shape->roots;
}

const std::vector<int>& Layout::parentsOf(int entity) const
{
    return m_shape->places[entity].parents;
}

int Layout::depth() const
{
    return m_shape->depth;
}

int Layout::fanOut() const
{
    return m_shape->fanOut;
}

std::optional<int> Layout::findKey(std::string_view name) const
{
    const auto found =
        std::ranges::find_if(keys(), [&](const LayoutKey& key) { return equalsIgnoringCase(key.name, name); });
    return found != keys().end() ? std::optional(static_cast<int>(found - keys().begin())) : std::nullopt;
}

std::optional<int> Layout::findEntity(const std::string& name) const
{
    const int entity = m_shape->nameTable[m_shape->slotOf(name)];
    return entity != LayoutShape::none ? std::optional(entity) : std::nullopt;
}

Result<int> Layout::requireKey(std::string_view name) const
{
    if (const auto key = findKey(name))
        return *key;
    Words names;
    std::ranges::transform(keys(), std::back_inserter(names), &LayoutKey::name);
    return fail("layout {} has no key '{}'; it has {}", this->name(), excerpt(name),
                names.empty() ? "none" : joined(names, ", "));
}

Result<std::vector<int>> Layout::list(std::string_view entityList, std::string_view type) const
{
    auto found = entityList == "*" ? depthFirst(entities(), roots()) : std::vector<int>();
    for (const auto& entityName : entityList == "*" ? Words() : TRY(expandHosts(entityList))) {
        const auto entity = findEntity(entityName);
        if (!entity)
            return fail("layout {} has no entity '{}'", name(), excerpt(entityName));
        found.push_back(*entity);
    }
    if (!type.empty())
        std::erase_if(found, [&](int entity) { return !equalsIgnoringCase(entities()[entity].type, type); });
    return found;
}

const EntityValues& Layout::valuesOf(int entity) const
{
    return *m_values.find(entity);
}

const Value* Layout::get(int entity, int key) const
{
    return valuesOf(entity).valueOf(key);
}

std::optional<Value> Layout::copyOf(int entity, int key) const
{
    const auto* value = get(entity, key);
    return value != nullptr ? std::optional(*value) : std::nullopt;
}

std::optional<Value> Layout::copyOf(const std::string& entityName, std::string_view keyName) const
{
    const auto entity = findEntity(entityName);
    const auto key = findKey(keyName);
    return entity && key ? copyOf(*entity, *key) : std::nullopt;
}

std::vector<const Value*> Layout::get(std::span<const int> entityIndexes, int key) const
{
    std::vector<const Value*> values;
    std::ranges::transform(entityIndexes, std::back_inserter(values), [&](int entity) { return get(entity, key); });
    return values;
}

std::vector<const Value*> Layout::get(int entity, std::span<const int> keyIndexes) const
{
    std::vector<const Value*> values;
    std::ranges::transform(keyIndexes, std::back_inserter(values), [&](int key) { return get(entity, key); });
    return values;
}

std::optional<double> Layout::total(int entity, int key) const
{
    if (keys()[key].type == ValueType::Text)
        return std::nullopt;
    if (const auto* value = get(entity, key))
        return numberOf(*value);
    const auto below = valuesOf(entity).below(key);
    return below.count > 0 ? std::optional(below.total(keys()[key].type)) : std::nullopt;
}

void Layout::write(const LayoutChange& change)
{
    if (m_values.find(change.entity) == nullptr || change.key < 0 || change.key >= std::ssize(keys()))
        return;
    storeValue(
        *m_shape, [&](int entity) -> EntityValues& { return *m_values.edit(entity); }, change.entity, change.key,
        change.isUnset ? std::nullopt : std::optional(change.value));
}

} // namespace toroid
