// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/text.h"

namespace toroid {

/// The two sides of `Key=value`. Both point into the text that was split.
struct KeyValueText {
    std::string_view key;
    /// Empty for `Key=` and for a bare `Key`.
    std::string_view value;
    bool hasEquals = false;
};

/// Splits at the first `=`, so the value may itself contain `=`. Nothing is trimmed.
constexpr KeyValueText splitKeyValue(std::string_view text)
{
    const auto equals = text.find('=');
    if (equals == std::string_view::npos)
        return {.key = text};
    return {text.substr(0, equals), text.substr(equals + 1), true};
}

/// Splits `a=1,flag,b=2` into its items. Blanks around an item are dropped, and so are empty items.
inline std::vector<KeyValueText> splitKeyValueList(std::string_view text)
{
    std::vector<KeyValueText> items;
    for (const auto piece : split(text, ',')) {
        if (const auto item = trimmed(piece); !item.empty())
            items.push_back(splitKeyValue(item));
    }
    return items;
}

} // namespace toroid
