// SPDX-License-Identifier: GPL-3.0-only
#include "slurmtext/counts.h"

#include "base/count_ceiling.h"
#include "base/text.h"
#include "slurmtext/units.h"

#include <algorithm>
#include <array>

namespace toroid {
namespace {

auto lowerBoundByName(auto& items, std::string_view name)
{
    return std::ranges::lower_bound(items, name, std::less<>(), &Count::name);
}

} // namespace

bool Counts::has(std::string_view name) const
{
    const auto position = lowerBoundByName(items, name);
    return position != items.end() && position->name == name;
}

std::int64_t Counts::operator[](std::string_view name) const
{
    const auto found = std::ranges::find(items, name, &Count::name);
    return found != items.end() ? found->amount : 0;
}

void Counts::set(std::string_view name, std::int64_t amount)
{
    if (has(name))
        lowerBoundByName(items, name)->amount = amount;
    else
        items.insert(lowerBoundByName(items, name), {std::string(name), amount});
}

void Counts::add(std::string_view name, std::int64_t amount)
{
    if (const auto total = std::min((*this)[name] + std::min(amount, countCeiling), countCeiling); total != 0)
        set(name, total);
    else if (has(name))
        items.erase(lowerBoundByName(items, name));
}

std::string formatTres(const Counts& tres)
{
    constexpr auto leadingNames = std::to_array<std::string_view>({"cpu", "mem", "node", "billing"});
    auto items = tres.items;
    std::ranges::stable_sort(items, {}, [&](const Count& item) {
        return std::ranges::find(leadingNames, item.name) - leadingNames.begin();
    });
    Words words;
    for (const auto& [name, amount] : items)
        words.push_back(name + '=' + (name == "mem" ? formatMemory(amount) : std::to_string(amount)));
    return joined(words, ",");
}

} // namespace toroid
