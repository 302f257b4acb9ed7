// SPDX-License-Identifier: GPL-3.0-only
#include "hardware/network/grant_text.h"

#include "slurmtext/host_list.h"

#include <algorithm>

namespace toroid {

std::string formatNumbers(const Bitset& numbers)
{
    Words runs;
    numbers.forEachRun([&](int first, int end) {
        runs.push_back(end == first + 1 ? std::to_string(first) : fmt::format("{}-{}", first, end - 1));
    });
    return joined(runs, ",");
}

std::string formatGrantedResources(const NetworkGrant& grant)
{
    auto text = "Windows=" + (grant.windows.empty() ? "none" : formatNumbers(grant.windows));
    if (!grant.caus.empty())
        text += " CAUs=" + formatNumbers(grant.caus);
    if (!grant.immediateSlots.empty())
        text += " ImmediateSlots=" + formatNumbers(grant.immediateSlots);
    return text;
}

Words formatGrants(std::span<const NetworkGrant> grants)
{
    struct NodesWithSameGrant {
        std::string grantText;
        Words nodes;
    };
    std::vector<NodesWithSameGrant> groups;
    for (const auto& grant : grants) {
        const auto grantText = fmt::format("{} {}", grant.adapter, formatGrantedResources(grant));
        const auto existingGroup = std::ranges::find(groups, grantText, &NodesWithSameGrant::grantText);
        (existingGroup != groups.end() ? *existingGroup : groups.emplace_back(NodesWithSameGrant{grantText}))
            .nodes.push_back(grant.node);
    }
    Words texts;
    for (const auto& group : groups)
        texts.push_back(fmt::format("{}:{}", foldHosts(group.nodes), group.grantText));
    return texts;
}

std::int64_t windowCountOf(std::span<const NetworkGrant> grants)
{
    std::int64_t count = 0;
    for (const auto& grant : grants)
        count += grant.windows.count();
    return count;
}

} // namespace toroid
