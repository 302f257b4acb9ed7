// SPDX-License-Identifier: GPL-3.0-only
#include "history/import/headings.h"

namespace toroid {

std::string normalizedHeading(std::string_view heading)
{
    auto normalized = lowered(heading.substr(0, heading.find_first_of("%(")));
    std::erase_if(normalized, [](char c) { return !isDigit(c) && (c < 'a' || c > 'z'); });
    return normalized;
}

bool isListed(std::string_view list, std::string_view word)
{
    return std::ranges::count(split(list, ' '), word) > 0;
}

bool isKnownHeading(std::string_view heading)
{
    static const auto words = [] {
        std::vector<std::string_view> all;
        for (const auto& entry : knownHeadings)
            std::ranges::copy(split(entry.word, ' '), std::back_inserter(all));
        std::ranges::sort(all);
        return all;
    }();
    return std::ranges::binary_search(words, heading);
}

} // namespace toroid
