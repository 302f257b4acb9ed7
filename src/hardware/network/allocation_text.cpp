// SPDX-License-Identifier: GPL-3.0-only
#include "hardware/network/allocation_text.h"

#include "slurmtext/host_list.h"

#include <algorithm>

namespace toroid {

std::string formatNumbers(const Bitset& numbers)
{
    Words ranges;
    numbers.forEachRange([&](int first, int end) {
        ranges.push_back(end == first + 1 ? std::to_string(first) : fmt::format("{}-{}", first, end - 1));
    });
    return joined(ranges, ",");
}

std::string formatAdapterResources(const AdapterAllocation& adapterAllocation)
{
    auto text = "Windows=" + (adapterAllocation.windows.empty() ? "none" : formatNumbers(adapterAllocation.windows));
    if (!adapterAllocation.caus.empty())
        text += " CAUs=" + formatNumbers(adapterAllocation.caus);
    if (!adapterAllocation.immediateSlots.empty())
        text += " ImmediateSlots=" + formatNumbers(adapterAllocation.immediateSlots);
    return text;
}

Words formatAdapterAllocations(std::span<const AdapterAllocation> adapterAllocations)
{
    struct NodesWithSameAllocation {
        std::string allocationText;
        Words nodes;
    };
    std::vector<NodesWithSameAllocation> groups;
    for (const auto& adapterAllocation : adapterAllocations) {
        const auto allocationText =
            fmt::format("{} {}", adapterAllocation.adapter, formatAdapterResources(adapterAllocation));
        const auto existingGroup = std::ranges::find(groups, allocationText, &NodesWithSameAllocation::allocationText);
        (existingGroup != groups.end() ? *existingGroup : groups.emplace_back(NodesWithSameAllocation{allocationText}))
            .nodes.push_back(adapterAllocation.node);
    }
    Words texts;
    for (const auto& group : groups)
        texts.push_back(fmt::format("{}:{}", foldHosts(group.nodes), group.allocationText));
    return texts;
}

std::int64_t windowCountOf(std::span<const AdapterAllocation> adapterAllocations)
{
    std::int64_t count = 0;
    for (const auto& adapterAllocation : adapterAllocations)
        count += adapterAllocation.windows.count();
    return count;
}

} // namespace toroid
