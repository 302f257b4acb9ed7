// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/apply_parts.h"

#include <algorithm>

namespace toroid {
namespace {

/// Joins the entries of all nodes that have been idle for the longest SuspendTime, which keeps the list short.
void joinOldLastUses(ClusterState& state, Seconds longestIdleTime)
{
    auto& lastUses = state.activity.lastUses;
    LastUse old{.time = state.now - longestIdleTime};
    std::erase_if(lastUses, [&](const LastUse& use) {
        if (use.time <= old.time)
            old.nodes |= use.nodes;
        return use.time <= old.time;
    });
    if (!old.nodes.empty())
        lastUses.insert(lastUses.begin(), std::move(old));
}

void bringPowerCheckForward(ClusterState& state, const LastUse& use)
{
    auto& nextCheck = state.activity.nextPowerCheck;
    for (const auto& rule : state.config->modes.suspendRulesFor(state.config->nodes.count())) {
        if (rule.nodes.intersects(use.nodes))
            nextCheck = std::min(nextCheck, use.time + rule.idleTime);
    }
}

/// Cloud nodes are powered down when they first appear. Nodes that exist already keep their idle time.
void reconfigurePowerSaving(ClusterState& state, const ClusterConfig* oldConfig)
{
    const auto& config = *state.config;
    auto& activity = state.activity;
    activity.nextPowerCheck = {};
    if (!config.savesPower()) {
        activity.poweredDown = activity.powerDownRequests = {};
        activity.lastUses.clear();
        return;
    }
    for (int node = 0; node < config.nodes.count(); ++node) {
        if (config.nodes[node].isCloud && (oldConfig == nullptr || !oldConfig->nodes.find(config.nodes[node].name)))
            activity.poweredDown.insert(node);
    }
    auto untimedNodes = Bitset::filled(config.nodes.count()) - activity.poweredDown;
    activity.nextPowerCheck = activity.powerDownRequests.empty() ? endOfTime : state.now;
    for (const auto& use : activity.lastUses) {
        untimedNodes -= use.nodes;
        bringPowerCheckForward(state, use);
    }
    markNodesLastBusy(state, untimedNodes, state.now);
}

} // namespace

void BootApplier::operator()(const ModesChanged& fact) const
{
    assignModes(m_state.activity.modes, fact.change);
}

void BootApplier::operator()(const BootStarted& fact) const
{
    const bool wakesNodes = fact.boot.nodes.intersects(m_state.activity.poweredDown);
    m_state.activity.begin(fact.boot);
    if (wakesNodes)
        updateIdlePower(m_state);
}

void BootApplier::operator()(const BootReported& fact) const
{
    for (auto& boot : m_state.activity.boots) {
        if (!boot.nodes.intersects(fact.nodes))
            continue;
        boot.span.until = m_state.now;
        boot.reported = fact.reported;
        boot.failure = fact.failure;
    }
}

void BootApplier::operator()(const BootEnded& fact) const
{
    removeNodes(m_state.activity.boots, fact.nodes);
    markNodesLastBusy(m_state, fact.nodes, m_state.now);
}

void BootApplier::operator()(const RebootRequested& fact) const
{
    removeNodes(m_state.activity.requests, fact.request.nodes);
    m_state.activity.requests.push_back(fact.request);
}

void BootApplier::operator()(const RebootCancelled& fact) const
{
    removeNodes(m_state.activity.requests, fact.nodes);
}

void BootApplier::operator()(const BootedNodesHeld& fact) const
{
    removeNodes(m_state.activity.kept, fact.kept.nodes);
    m_state.activity.kept.push_back(fact.kept);
}

void BootApplier::operator()(const NodesPoweredDown& fact) const
{
    auto& activity = m_state.activity;
    Seconds longestIdleTime{};
    for (const auto& rule : m_state.config->modes.suspendRulesFor(m_state.config->nodes.count())) {
        if (rule.idleTime < unlimited)
            longestIdleTime = std::max(longestIdleTime, rule.idleTime);
        if (rule.timeout > Seconds() && rule.nodes.intersects(fact.nodes))
            activity.kept.push_back(
                {0, rule.nodes & fact.nodes, m_state.now + rule.timeout, HeldNodes::Cause::PoweringDown});
    }
    removeNodes(activity.lastUses, fact.nodes);
    joinOldLastUses(m_state, longestIdleTime);
    activity.nextPowerCheck = fact.nextCheck;
    if (fact.nodes.empty())
        return;

    if (activity.suspendMinute + std::chrono::minutes(1) <= m_state.now) {
        activity.suspendMinute = m_state.now;
        activity.suspendedInMinute = 0;
    }
    activity.suspendedInMinute += fact.nodes.count();
    activity.powerDownRequests -= fact.nodes;
    activity.poweredDown |= fact.nodes;
    updateIdlePower(m_state);
}

void BootApplier::operator()(const PowerDownRequested& fact) const
{
    m_state.activity.powerDownRequests = fact.nodes;
}

void reconfigureNodeActivity(ClusterState& state, const ClusterConfig* oldConfig)
{
    const auto& config = *state.config;
    auto& activity = state.activity;
    const auto oldModes = std::exchange(activity.modes, config.modes.initial);
    if (oldConfig != nullptr) {
        const auto renumbered = [&](const Bitset& nodes) { return config.nodes.renumbered(nodes, oldConfig->nodes); };
        const auto renumber = [&](auto& list) {
            for (auto& item : list)
                item.nodes = renumbered(item.nodes);
            std::erase_if(list, [](const auto& item) { return item.nodes.empty(); });
        };
        for (const auto& [nodes, modes] : oldModes) {
            for (const auto& initial : config.modes.initial)
                assignModes(activity.modes,
                            {renumbered(nodes) & initial.nodes, config.modes.mergeModes(initial.modes, modes)});
        }
        renumber(activity.boots);
        renumber(activity.requests);
        renumber(activity.kept);
        renumber(activity.lastUses);
        activity.poweredDown = renumbered(activity.poweredDown);
        activity.powerDownRequests = renumbered(activity.powerDownRequests);
    }
    reconfigurePowerSaving(state, oldConfig);
}

void markNodesLastBusy(ClusterState& state, const Bitset& nodes, Time time)
{
    if (!state.config->savesPower() || nodes.empty())
        return;
    auto& activity = state.activity;
    removeNodes(activity.lastUses, nodes);
    bringPowerCheckForward(state, activity.lastUses.emplace_back(LastUse{nodes, time}));
}

void releaseNodesOf(const Job& job, ClusterState& state)
{
    const auto& config = *state.config;
    const auto& nodes = job.allocation.resources.nodes;
    const auto epilogTime = config.execution.isReal || nodes.empty() ? Seconds() : config.epilogTime;
    if (config.savesPower())
        markNodesLastBusy(state, nodes - state.index.busy.nodes, state.now + epilogTime);
    if (epilogTime == Seconds())
        return;
    state.activity.kept.push_back({job.id, nodes, state.now + epilogTime, HeldNodes::Cause::Epilog});
    if (config.completeWait > Seconds())
        state.activity.kept.push_back({job.id, Bitset::filled(config.nodes.count()),
                                       state.now + std::min(epilogTime, config.completeWait),
                                       HeldNodes::Cause::CompleteWait});
}

void endHoldsOnNodes(ClusterState& state)
{
    if (!state.activity.kept.empty())
        std::erase_if(state.activity.kept, [&](const HeldNodes& held) {
            return held.cause != HeldNodes::Cause::FailedBoot && held.until <= state.now;
        });
}

void freeNodesKeptForJob(ClusterState& state, JobId job)
{
    std::erase_if(state.activity.kept, [&](const HeldNodes& heldNodes) {
        return heldNodes.job == job && heldNodes.cause == HeldNodes::Cause::FailedBoot;
    });
}

} // namespace toroid
