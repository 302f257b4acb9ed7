// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/machine/power_saving.h"

#include "cluster/node_flags.h"

#include <algorithm>

namespace toroid {
namespace {

constexpr std::chrono::minutes rateInterval{1};

/// Takes out the nodes that aren't configured yet, and those in a state of SuspendExcStates.
void removeNodesThatStayUp(Bitset& nodes, const ClusterState& state)
{
    const auto& excludedStates = state.config->modes.statesNeverSuspended;
    const auto planned = !nodes.empty() && contains(excludedStates, "planned") ? plannedNodes(state) : Bitset();
    const auto isExcluded = [&](const std::string& flag) { return contains(excludedStates, lowered(flag)); };
    for (const int node : Bitset(nodes)) {
        const auto& status = state.statusOf(node);
        if (status.future || (status.down && isExcluded("down"))
            || (!excludedStates.empty()
                && std::ranges::any_of(nodeFlagsOf(node, state, planned.contains(node)), isExcluded)))
            nodes.erase(node);
    }
}

/// Returns the nodes whose SuspendTime has run out, and when that happens to the next.
NodesPoweredDown nodesIdleForLong(const ClusterState& state)
{
    const auto& modes = state.config->modes;
    NodesPoweredDown due{.nextCheck = endOfTime};
    for (const auto& rule : modes.suspendRulesFor(state.config->nodes.count())) {
        const auto nodes = rule.nodes - modes.neverSuspended;
        for (const auto& use : state.activity.lastUses) {
            if (const auto time = use.time + rule.idleTime; time <= state.now)
                due.nodes |= use.nodes & nodes;
            else if (time < due.nextCheck && use.nodes.intersects(nodes))
                due.nextCheck = time;
        }
    }
    return due;
}

void keepToSuspendRate(NodesPoweredDown& due, const ClusterState& state)
{
    const int rate = state.config->modes.suspendRate;
    const auto& activity = state.activity;
    const bool isNewMinute = activity.suspendMinute + rateInterval <= state.now;
    const int allowed = std::max(0, rate - (isNewMinute ? 0 : activity.suspendedInMinute));
    if (rate == 0 || due.nodes.count() <= allowed)
        return;
    due.nodes = allowed > 0 ? due.nodes.lowest(allowed) : Bitset();
    due.nextCheck = std::min(due.nextCheck, (isNewMinute ? state.now : activity.suspendMinute) + rateInterval);
}

/// Returns the nodes that powering down puts back in service.
Bitset nodesBackInService(const Bitset& nodes, const ClusterState& state)
{
    Bitset resumed;
    for (const int node : nodes& state.index.unavailable) {
        const auto& status = state.statusOf(node);
        if (!status.invalid && (state.config->modes.resumesSuspendedNodes || status.reason == powerDownAsapReason))
            resumed.insert(node);
    }
    return resumed;
}

} // namespace

void powerDownIdleNodes(const ClusterState& state, Facts& facts)
{
    const auto& activity = state.activity;
    const bool isCheckDue = activity.nextPowerCheck <= state.now;
    // A node may leave a state of SuspendExcStates at any event.
    if (!state.config->savesPower()
        || (!isCheckDue && activity.powerDownRequests.empty() && state.config->modes.statesNeverSuspended.empty()))
        return;

    auto due = nodesIdleForLong(state);
    const auto notIdle = state.occupiedNodes() | activity.booting() | activity.poweredDown;
    due.nodes -= notIdle;
    removeNodesThatStayUp(due.nodes, state);
    due.nodes |= activity.powerDownRequests - notIdle;
    for (const auto& held : activity.kept) {
        if (held.cause == HeldNodes::Cause::Epilog && held.nodes.intersects(due.nodes)) {
            due.nodes -= held.nodes;
            due.nextCheck = std::min(due.nextCheck, held.until);
        }
    }
    keepToSuspendRate(due, state);
    if (!isCheckDue && due.nodes.empty() && due.nextCheck >= activity.nextPowerCheck)
        return;
    if (auto resumed = nodesBackInService(due.nodes, state); !resumed.empty())
        facts.emplace_back(NodesChanged{std::move(resumed), {}});
    facts.emplace_back(std::move(due));
}

std::vector<Boot> powerUpsFor(Boot boot, const std::vector<Boot>& otherBoots, const ClusterConfig& config)
{
    boot.isPowerUp = true;
    // Placement has allowed for this much delay and no more. Real boots begin at once.
    const auto latest =
        boot.span.from
        + (config.execution.drivesModes ? Seconds() : config.modes.longestResumeDelay(config.nodes.count()));
    std::vector<Boot> parts;
    while (boot.span.from < latest && !boot.nodes.empty()) {
        int allowed = config.modes.resumeRate;
        for (const auto& other : otherBoots) {
            if (other.isPowerUp && std::chrono::abs(other.span.from - boot.span.from) < rateInterval)
                allowed -= other.nodes.count();
        }
        if (allowed > 0) {
            auto& part = parts.emplace_back(boot);
            part.nodes = boot.nodes.lowest(allowed);
            boot.nodes -= part.nodes;
        }
        boot.span = {boot.span.from + rateInterval, boot.span.until + rateInterval};
    }
    if (!boot.nodes.empty())
        parts.push_back(std::move(boot));
    return parts;
}

} // namespace toroid
