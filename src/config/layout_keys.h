// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/config_lines.h"
#include "layouts/description.h"

namespace toroid {

/// The keys of a layout's file, in the order in which they first appear. A key's type is inferred from its values,
/// unless it is one of the power plugins' keys.
class LayoutKeys {
public:
    LayoutKeys(bool isPower, std::string variant)
        : m_isPower(isPower)
        , m_variant(std::move(variant))
    {
    }

    /// Returns the key's index. If the value is a formula such as `sum(Watts)`, it is stored and replaced with 0.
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
        bool hasFixedType = false;
    };

    [[nodiscard]] std::optional<int> find(std::string_view name) const;
    [[nodiscard]] DeclaredKey standardKey(const Location& where, const std::string& name) const;
    [[nodiscard]] bool isCalculatedFromItself(const LayoutKey& key) const;
    Result<> resolveFormula(DeclaredKey& declaredKey);

    bool m_isPower;
    std::string m_variant;
    std::vector<DeclaredKey> m_keys;
};

} // namespace toroid
