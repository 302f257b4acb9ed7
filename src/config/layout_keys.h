// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/config_lines.h"
#include "layouts/description.h"

namespace toroid {

/// The keys of a layout's file, in the order in which they first appear. A key's type is inferred from its values,
/// unless it is a predefined key of a power layout, such as IdleWatts.
class LayoutKeys {
public:
    LayoutKeys(bool isPowerLayout, std::string variant)
        : m_isPowerLayout(isPowerLayout)
        , m_variant(std::move(variant))
    {
    }

    /// Returns the key's index. If `values` is one formula such as `sum(Watts)`, that becomes the key's formula, and
    /// `values` becomes the placeholder `0`.
    Result<int> declare(const Location& where, const std::string& name, Words& values);
    /// Resolves the types and formulas. Call it after all lines are read.
    std::vector<LayoutKey> finish(Diagnostics& diagnostics);

private:
    struct DeclaredKey {
        LayoutKey key;
        Location where;
        /// The formula as it was written.
        std::string formula;
        bool hasValues = false;
        /// Set for a power layout's standard key, whose type and formula are built in, until the file gives it a
        /// formula.
        bool isPredefined = false;
    };

    [[nodiscard]] std::optional<int> find(std::string_view name) const;
    [[nodiscard]] DeclaredKey newKey(const Location& where, const std::string& name) const;
    [[nodiscard]] bool isCalculatedFromItself(const LayoutKey& key) const;
    Result<> resolveFormula(DeclaredKey& declaredKey);

    bool m_isPowerLayout;
    std::string m_variant;
    std::vector<DeclaredKey> m_keys;
};

} // namespace toroid
