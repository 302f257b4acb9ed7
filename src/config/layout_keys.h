// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/config_lines.h"
#include "layouts/description.h"

namespace toroid {

/// The keys of a layout's file, in the order in which they first appear. A key's type follows from its values,
/// unless the power plugins fix it.
class LayoutKeys {
public:
    LayoutKeys(bool isPower, std::string variant)
        : m_isPower(isPower)
        , m_variant(std::move(variant))
    {
    }

    /// Gives the key's number. For a value such as `sum(Watts)` it notes the formula, and replaces it with 0.
    Result<int> declare(const Location& where, const std::string& name, Words& values);
    /// Settles types and formulas, once all lines are read.
    std::vector<LayoutKey> finish(Diagnostics& diagnostics);

private:
    struct Declared {
        LayoutKey key;
        Location where;
        /// As written.
        std::string formula;
        bool hasValues = false;
        bool hasFixedType = false;
    };

    [[nodiscard]] std::optional<int> find(std::string_view name) const;
    [[nodiscard]] Declared standardKey(const Location& where, const std::string& name) const;
    [[nodiscard]] bool isCalculatedFromItself(const LayoutKey& key) const;
    Result<> resolveFormula(Declared& declared);

    bool m_isPower;
    std::string m_variant;
    std::vector<Declared> m_keys;
};

} // namespace toroid
