// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/machine/network_use.h"

#include "hardware/network/nrt_switch.h"

namespace toroid {

int AdapterUse::held(Bitset AdapterAllocation::* resource) const
{
    int count = 0;
    for (const auto& holding : holdings)
        count += (holding.adapterAllocation->*resource).count();
    return count;
}

std::vector<AdapterUse> adapterUses(const ClusterState& state)
{
    const auto& config = *state.config;
    std::vector<AdapterUse> uses;
    for (int node = 0; node < config.nodes.count(); ++node) {
        for (const auto& adapter : adaptersOf(node, config))
            uses.push_back({node, &adapter});
    }
    for (const auto& holder : stepsUsingAdapters(state)) {
        for (const auto& adapterAllocation : holder.step->adapterAllocations) {
            const int node = config.nodes.find(adapterAllocation.node).value_or(Bitset::none);
            for (auto& use : std::ranges::equal_range(uses, node, {}, &AdapterUse::node)) {
                if (use.adapter->name == adapterAllocation.adapter)
                    use.holdings.push_back({holder, &adapterAllocation});
            }
        }
    }
    return uses;
}

std::vector<StepWait> stepWaits(const ClusterState& state)
{
    const auto waiting = waitingSteps(state);
    if (waiting.empty())
        return {};
    const auto plugin = createSwitchPlugin(state);
    std::vector<StepWait> waits;
    for (const auto& waiter : waiting) {
        auto offer = plugin->offer(waiter.job->id, *waiter.step).value_or(SwitchOffer());
        if (waiter.job->isSuspended())
            offer = {.shortage = "its job is suspended"};
        waits.push_back({waiter, std::move(offer.shortage), std::move(offer.holders)});
    }
    return waits;
}

} // namespace toroid
