// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "layouts/layout.h"

namespace toroid {

/// All of a cluster's layouts. An entity is the same one in every layout that names it: each gives it a type and
/// values of its own, and may read the values that the others give it.
class EntityPool {
public:
    explicit EntityPool(std::vector<Layout> layouts);

    /// By priority, highest first.
    [[nodiscard]] const std::vector<Layout>& layouts() const { return m_layouts; }
    /// The error lists those that there are.
    [[nodiscard]] Result<const Layout*> find(std::string_view name) const;

    /// From `preferred` if it gives the entity that key, and else from the first layout that does. May be null.
    [[nodiscard]] const Value* valueOf(const std::string& entity, std::string_view key, const Layout& preferred) const;

private:
    std::vector<Layout> m_layouts;
};

} // namespace toroid
