// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/node_flags.h"

namespace toroid {
namespace {

bool showsRecentNodeFlags(const ClusterState& state)
{
    return state.config->slurmVersion > SlurmVersion{22, 5};
}

} // namespace

Bitset plannedNodes(const ClusterState& state)
{
    Bitset nodes;
    if (!showsRecentNodeFlags(state) || state.config->torus)
        return nodes;
    for (const JobId id : state.index.queue) {
        if (const auto& planned = state.job(id).planned)
            nodes |= planned->resources.nodes;
    }
    return nodes;
}

NodeStatus shownStatusOf(int node, const ClusterState& state)
{
    auto status = state.statusOf(node);
    const auto* request = state.activity.requestFor(node);
    if (request == nullptr || !showsRecentNodeFlags(state))
        return status;
    status.drain = status.drain || request->isUrgent;
    if (!request->reason.empty())
        status.reason = request->reason;
    else if (status.reason.empty())
        status.reason = request->isUrgent ? "Reboot ASAP" : "reboot requested";
    return status;
}

Words nodeFlagsOf(int node, const ClusterState& state, bool isPlanned)
{
    const auto& config = state.config->nodes[node];
    const auto& activity = state.activity;
    const auto status = shownStatusOf(node, state);
    const auto* reservation = state.reservationOn(node);
    const auto* boot = activity.bootOf(node);
    const bool isPoweringUp = boot != nullptr && (boot->job != 0 || boot->isPowerUp);
    const bool isPoweringDown = boot == nullptr && activity.isHeld(node, HeldNodes::Cause::PoweringDown);

    Words flags;
    const auto add = [&](bool isSet, const char* name) {
        if (isSet)
            flags.emplace_back(name);
    };
    add(config.isCloud, "CLOUD");
    add(activity.isHeld(node, HeldNodes::Cause::Epilog), "COMPLETING");
    add(status.drain, "DRAIN");
    add(!config.dynamicSettings.empty(), "DYNAMIC_NORM");
    add(status.fail, "FAIL");
    add(status.invalid, "INVALID_REG");
    add(reservation != nullptr && reservation->flags.maintenance, "MAINTENANCE");
    add(reservation != nullptr, "RESERVED");
    add(activity.requestFor(node) != nullptr, "REBOOT_REQUESTED");
    add(boot != nullptr && !isPoweringUp, "REBOOT_ISSUED");
    add(activity.powerDownRequests.contains(node), "POWER_DOWN");
    add(activity.poweredDown.contains(node) && !isPoweringDown, "POWERED_DOWN");
    add(isPoweringDown, "POWERING_DOWN");
    add(isPoweringUp, "POWERING_UP");
    add(isPlanned && state.usedOn(node).cpus < config.cpus, "PLANNED");
    return flags;
}

} // namespace toroid
