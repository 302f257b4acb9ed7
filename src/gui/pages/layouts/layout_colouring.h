// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "layouts/entity_pool.h"

#include <QColor>
#include <QCoreApplication>
#include <QVariantMap>

namespace toroid {

/// Colours a layout's entities by the value of one key. The value may come from any layout in the pool.
///
/// The colour scale covers only the deepest entities that have a value, because a rack's sum would squeeze all its
/// nodes into one colour. Their descendants inherit their colour, and their ancestors get the mean.
class LayoutColouring {
    Q_DECLARE_TR_FUNCTIONS(LayoutColouring)

public:
    LayoutColouring() = default;
    /// An empty key colours by type. The pool and the layout must outlive this object.
    LayoutColouring(const EntityPool& pool, const Layout& layout, const std::string& key);

    /// Returns the keys that at least one of the layout's entities has, the layout's own keys first.
    [[nodiscard]] static QStringList keysFor(const EntityPool& pool, const Layout& layout);
    /// Maps a share from 0 to 1 onto the Viridis colour scale, which colour-blind people can read too.
    [[nodiscard]] static QColor ramp(double share);

    /// Returns an invalid colour if the entity has no value to be coloured by.
    [[nodiscard]] QColor colourOf(int entity) const { return m_colours[entity]; }
    /// Returns the entity's value, or the sum of its descendants' numbers if it has none.
    [[nodiscard]] QString textOf(int entity) const;
    /// Returns `low`, `high` and the colour `stops` for numbers, and `entries` in the form that Legend.qml takes.
    [[nodiscard]] QVariantMap legend() const;

private:
    void findEntitiesOnScale(const std::vector<int>& deepestFirst);
    void scaleNumbers(const std::vector<int>& deepestFirst);
    void colourCategories();
    void inheritColours(const std::vector<int>& deepestFirst);
    [[nodiscard]] bool isNumber(int entity) const;

    const Layout* m_layout = nullptr;
    std::vector<std::optional<Value>> m_values;
    /// True for an entity that has a number while none of its descendants has a value.
    std::vector<bool> m_isOnScale;
    std::vector<bool> m_hasValueBelow;
    std::vector<QColor> m_colours;
    std::optional<std::pair<Value, Value>> m_range;
    QVariantList m_categories;
};

} // namespace toroid
