// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "layouts/entity_pool.h"

#include <QColor>
#include <QCoreApplication>
#include <QVariantMap>

namespace toroid {

/// A layout's entities in the colours of one key, which any layout of the pool may give them.
///
/// The scale is that of the lowest entities with a value, as a rack's sum would leave all its nodes in one colour.
/// What is below them takes their colour, and what is above them the mean.
class LayoutColouring {
    Q_DECLARE_TR_FUNCTIONS(LayoutColouring)

public:
    LayoutColouring() = default;
    /// An empty key colours by type. The pool and the layout must outlive it.
    LayoutColouring(const EntityPool& pool, const Layout& layout, const std::string& key);

    /// Those that some entity of the layout has, its own first.
    [[nodiscard]] static QStringList keysFor(const EntityPool& pool, const Layout& layout);
    /// Viridis, which stays in order for colour-blind eyes, from 0 to 1.
    [[nodiscard]] static QColor ramp(double share);

    /// Invalid where there is nothing to go by.
    [[nodiscard]] QColor colourOf(int entity) const;
    /// Its value, or else the sum of the numbers below it.
    [[nodiscard]] QString textOf(int entity) const;
    /// `low`, `high` and the ramp's `stops` for numbers, and `entries` as Legend.qml takes them.
    [[nodiscard]] QVariantMap legend() const;

private:
    void markLowest(const std::vector<int>& upwards);
    void scaleNumbers(const std::vector<int>& upwards);
    void dealCategories();
    void handDown(const std::vector<int>& upwards);
    [[nodiscard]] bool isNumber(int entity) const;

    const Layout* m_layout = nullptr;
    std::vector<std::optional<Value>> m_values;
    std::vector<bool> m_isLowest;
    std::vector<bool> m_hasValueBelow;
    std::vector<QColor> m_colours;
    std::optional<std::pair<Value, Value>> m_range;
    QVariantList m_categories;
};

} // namespace toroid
