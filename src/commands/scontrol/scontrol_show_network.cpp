// SPDX-License-Identifier: GPL-3.0-only
#include "commands/scontrol/scontrol_records.h"
#include "hardware/network/allocation_text.h"
#include "scheduler/machine/network_use.h"
#include "slurmtext/time_text.h"

namespace toroid {
namespace {

Record describe(const AdapterUse& use, const ClusterConfig& config)
{
    const auto& adapter = *use.adapter;
    Record record{fmt::format("NodeName={} Adapter={} Type={} WindowsUsed={}/{}", config.nodes[use.node].name,
                              adapter.name, keywordFor(adapterTypes, adapter.type),
                              use.held(&AdapterAllocation::windows), adapter.windows)};
    if (adapter.type == AdapterType::Hfi)
        record.back() +=
            fmt::format(" CAUsUsed={}/{} ImmediateSlotsUsed={}/{}", use.held(&AdapterAllocation::caus), adapter.caus,
                        use.held(&AdapterAllocation::immediateSlots), adapter.immediateSlots);
    for (const auto& [holder, adapterAllocation] : use.holdings)
        record.push_back(fmt::format("StepId={} State={} {}", holder.label(),
                                     holder.job->isSuspended() ? "PREEMPTED" : "RUNNING",
                                     formatAdapterResources(*adapterAllocation)));
    return record;
}

} // namespace

Result<Records> describeNetwork(const std::string& name, const ClusterState& state)
{
    const auto& config = *state.config;
    const auto nodes =
        TRY(withErrorContext("Invalid node name specified", config.nodes.parse(name.empty() ? "ALL" : name)));
    Records records;
    for (const auto& use : adapterUses(state)) {
        if (nodes.contains(use.node))
            records.push_back(describe(use, config));
    }
    for (const auto& wait : stepWaits(state)) {
        const auto& step = *wait.waiter.step;
        if (config.nodes.parse(step.nodeList).value_or(nodes).intersects(nodes))
            records.push_back({fmt::format("StepId={} State=PENDING Since={} NodeList={} Network={}",
                                           wait.waiter.label(), formatTime(step.started), step.nodeList, step.network),
                               "Reason=" + wait.shortage});
    }
    return records;
}

} // namespace toroid
