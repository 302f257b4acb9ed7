// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "layouts/layout.h"

namespace toroid {

/// All of a cluster's layouts. Layouts that use the same entity name describe the same entity. Each gives it a type and
/// values of its own, and may read the values that the others give it.
class EntityPool {
public:
    explicit EntityPool(std::vector<Layout> layouts);

    /// Sorted by priority, highest first.
    [[nodiscard]] const std::vector<Layout>& layouts() const { return m_layouts; }
    /// Finds a layout by name. The error lists the known layouts.
    [[nodiscard]] Result<const Layout*> find(std::string_view name) const;

    /// Returns the value from `preferred` if it has one, and otherwise from the first layout that does. May be null.
    [[nodiscard]] const Value* valueOf(const std::string& entity, std::string_view key, const Layout& preferred) const;

private:
    std::vector<Layout> m_layouts;
};

} // namespace toroid
