// SPDX-License-Identifier: GPL-3.0-only
#include "layouts/entity_pool.h"

#include <algorithm>

namespace toroid {

EntityPool::EntityPool(std::vector<Layout> layouts)
    : m_layouts(std::move(layouts))
{
    std::ranges::stable_sort(m_layouts, std::greater(),
                             [](const Layout& layout) { return layout.description().priority; });
}

Result<const Layout*> EntityPool::find(std::string_view name) const
{
    Words names;
    for (const auto& layout : m_layouts) {
        if (layout.hasName(name))
            return &layout;
        names.push_back(layout.name());
    }
    return fail("there is no layout '{}'; choose one of {}", excerpt(name), joined(names, ", "));
}

const Value* EntityPool::valueOf(const std::string& entity, std::string_view key, const Layout& preferred) const
{
    const auto valueIn = [&](const Layout& layout) {
        const auto keyIndex = layout.findKey(key);
        const auto entityIndex = keyIndex ? layout.findEntity(entity) : std::nullopt;
        return keyIndex && entityIndex ? layout.get(*entityIndex, *keyIndex) : nullptr;
    };
    const auto* value = valueIn(preferred);
    for (auto layout = m_layouts.begin(); value == nullptr && layout != m_layouts.end(); ++layout)
        value = valueIn(*layout);
    return value;
}

} // namespace toroid
