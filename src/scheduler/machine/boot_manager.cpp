// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/machine/boot_manager.h"

#include "hardware/features/mode_driver.h"
#include "scheduler/machine/power_saving.h"

#include <algorithm>

namespace toroid {
namespace {

/// After a failed boot, a job keeps the nodes that did boot for this long. That gives a replacement node time to come
/// free, but doesn't block other jobs for ever.
constexpr std::chrono::hours keepNodesAfterFailedBoot{1};

constexpr std::string_view lostCoresReason = "Low socket*core*thread count, Low CPUs (64 of 68 cores in snc4)";

Boot makeBoot(NodeModes target, const ClusterState& state, const Hardware& hardware)
{
    const auto* driver = hardware.modeDriver();
    return {std::move(target.nodes),
            std::move(target.modes),
            {state.now, state.now + (driver != nullptr ? driver->bootTime() : Seconds())}};
}

/// Adds the facts that apply `change` to each node's status. Invalid and future nodes are left alone.
void changeStatus(const Bitset& nodes, const ClusterState& state, Facts& facts, const auto& change)
{
    std::vector<NodesChanged> changes;
    for (const int node : nodes) {
        auto status = state.statusOf(node);
        change(status);
        if (status == state.statusOf(node) || status.invalid || status.future)
            continue;
        if (changes.empty() || changes.back().status != status)
            changes.push_back({{}, status});
        changes.back().nodes.insert(node);
    }
    facts.insert(facts.end(), changes.begin(), changes.end());
}

void takeOutOfService(const Bitset& nodes, bool NodeStatus::* flag, std::string_view reason, const ClusterState& state,
                      Facts& facts)
{
    changeStatus(nodes, state, facts, [&](NodeStatus& status) {
        status.*flag = true;
        status.reason = reason;
        status.setBy = state.config->slurmUser;
        status.since = state.now;
    });
}

/// Ends one boot, and returns the nodes that failed or came back with too few cores.
Bitset finishBoot(const Boot& boot, const ClusterState& state, const ModeDriver* driver, Facts& facts)
{
    Bitset failed;
    std::map<Words, Bitset> reported;
    for (const int node : boot.nodes) {
        const auto modes = driver != nullptr ? driver->modesAfter(boot, node) : boot.modes;
        (modes ? reported[*modes] : failed).insert(node);
    }
    facts.emplace_back(BootEnded{boot.nodes, failed});
    Bitset nodesThatLostCores;
    for (const auto& [modes, nodes] : reported) {
        nodesThatLostCores |= state.config->modes.nodesThatLoseCores({nodes, modes});
        if (!state.activity.modes.empty())
            facts.emplace_back(ModesChanged{{nodes, state.config->modes.mergeModes({}, modes)}});
    }

    if (boot.isPowerUp && state.config->modes.groups.empty() && !failed.empty()) {
        takeOutOfService(failed, &NodeStatus::down, "ResumeTimeout reached", state, facts);
        facts.emplace_back(NodesPoweredDown{failed});
    } else {
        takeOutOfService(failed, &NodeStatus::drain,
                         "Node failed to boot" + (boot.failure.empty() ? "" : ": " + boot.failure), state, facts);
    }
    takeOutOfService(nodesThatLostCores, &NodeStatus::down, lostCoresReason, state, facts);
    const auto healthy = boot.nodes - failed - nodesThatLostCores;
    if (boot.then == AfterBoot::Down) {
        takeOutOfService(healthy, &NodeStatus::down, "Reboot complete", state, facts);
    } else if (boot.then == AfterBoot::Resume) {
        changeStatus(healthy, state, facts, [](NodeStatus& status) {
            if (!status.invalid && !status.future)
                status = {};
        });
    }
    return failed | nodesThatLostCores;
}

void requeueKeepingNodes(const Job& job, const Bitset& failed, const ClusterState& state, Facts& facts)
{
    facts.emplace_back(JobEnded{job.id, JobState::NodeFail});
    if (!job.request->requeue || job.request->kind != JobKind::Batch)
        return;
    // The job never ran, so it skips the pause that Slurm makes after a requeue.
    facts.emplace_back(JobRequeued{job.id, state.now});
    if (auto bootedNodes = job.allocation.resources.wholeNodes() - failed; !bootedNodes.empty())
        facts.emplace_back(BootedNodesHeld{{job.id, std::move(bootedNodes), state.now + keepNodesAfterFailedBoot}});
}

void finishBoots(const ClusterState& state, const Hardware& hardware, Facts& facts)
{
    Bitset failed;
    Bitset stillBooting;
    for (const auto& boot : state.activity.boots) {
        if (boot.span.until <= state.now)
            failed |= finishBoot(boot, state, hardware.modeDriver(), facts);
        else
            stillBooting |= boot.nodes;
    }
    const bool noBootEnded = facts.empty();
    if (noBootEnded)
        return;
    for (const JobId id : state.index.running) {
        const auto& job = state.job(id);
        const auto& nodes = job.allocation.resources.nodes;
        if (job.isConfiguring() && nodes.intersects(failed))
            requeueKeepingNodes(job, failed, state, facts);
        else if (job.isConfiguring() && !nodes.intersects(stillBooting))
            facts.emplace_back(OverheadChanged{id, {.before = job.elapsed(state.now)}});
    }
}

void startRequestedBoots(const ClusterState& state, const Hardware& hardware, Facts& facts)
{
    const auto& config = *state.config;
    const auto inUse = state.occupiedNodes() | state.activity.booting();
    for (const auto& request : state.activity.requests) {
        std::map<Words, Bitset> targets;
        for (const int node : request.nodes - inUse) {
            const auto& currentModes = state.activity.modesOf(node);
            targets[config.modes.afterReboot(config.nodes[node], currentModes, request.modes).value_or(currentModes)]
                .insert(node);
        }
        for (const auto& [modes, nodes] : targets) {
            auto boot = makeBoot({nodes, modes}, state, hardware);
            boot.then = request.then;
            // A node that is still powering down, or running an epilog, must finish that first.
            for (const auto& held : state.activity.kept) {
                const bool isBusy =
                    held.cause == HeldNodes::Cause::PoweringDown || held.cause == HeldNodes::Cause::Epilog;
                if (isBusy && held.nodes.intersects(nodes) && held.until > boot.span.from)
                    boot.span = {held.until, held.until + boot.span.length()};
            }
            const bool isPowerUp = state.activity.poweredDown.containsAll(nodes);
            for (auto& part : isPowerUp ? powerUpsFor(boot, state.activity.boots, config) : std::vector{boot})
                facts.emplace_back(BootStarted{std::move(part)});
        }
    }
}

} // namespace

BootManager::BootManager(const ClusterState& state, const Hardware& hardware)
    : m_state(state)
    , m_hardware(hardware)
    , m_activity{.boots = state.activity.boots, .poweredDown = state.activity.poweredDown}
    , m_modesAfterBoots(state.activity.modesAfterBoots())
{
    for (const JobId id : state.index.suspended)
        m_unrebootableNodes |= state.job(id).allocation.resources.nodes;
    for (const auto& boot : state.activity.boots) {
        const bool isByAdministrator = boot.job == 0;
        if (isByAdministrator)
            m_unrebootableNodes |= boot.nodes;
    }
}

bool BootManager::nodeStatesAreStable() const
{
    return m_activity.boots.empty() && m_state.activity.requests.empty() && m_state.activity.kept.empty()
           && m_activity.poweredDown.empty();
}

void BootManager::applyBootState(Demand& demand) const
{
    demand.blocks = m_blocks ? m_blocks->blocks() : m_state.blocks;
    demand.modes = m_modesAfterBoots;
    demand.mayReboot =
        demand.mayWait && (demand.request->reboot || mayRebootNodes({demand.request->user}, *m_state.config));
    for (const auto& request : m_state.activity.requests) {
        if (request.isUrgent)
            demand.usable -= request.nodes;
    }
}

void BootManager::applyStartTime(Demand& demand, const Job& job, Time start) const
{
    demand.unrebootableNodes = m_unrebootableNodes;
    demand.asleep = m_activity.poweredDown;
    for (const auto& boot : m_activity.boots) {
        if (boot.then == AfterBoot::Down)
            demand.usable -= boot.nodes;
        else if (boot.span.until > start || start == m_state.now)
            demand.asleep |= boot.nodes;
    }
    // The job can't wait for a boot if its reservation would end before the nodes are up.
    if (const auto* reservation = m_state.findReservation(job.request->reservation);
        reservation != nullptr && !reservation->flags.isFlexible && demand.mayWait) {
        const auto occurrence = reservation->occurrenceAfter(start).value_or(reservation->span);
        if (start + m_hardware.longestOverhead(*job.request, job.size()) >= occurrence.until)
            demand.mayWait = demand.mayReboot = false;
    }
    if (!demand.mayWait)
        demand.usable -= demand.asleep;

    for (const auto& heldNodes : m_state.activity.kept) {
        if (heldNodes.until <= start)
            continue;
        if (heldNodes.job != job.id || heldNodes.cause != HeldNodes::Cause::FailedBoot)
            demand.usable -= heldNodes.nodes;
        else
            demand.preferred = heldNodes.nodes;
    }
}

void BootManager::prepare(Allocation& allocation, const Job& job, const Resources& busy, Facts& facts)
{
    if (const auto* torus = m_hardware.torus())
        (m_blocks ? *m_blocks : m_blocks.emplace(m_state, *torus, facts)).prepare(allocation, *job.request, busy);
    else
        bootNodes(allocation, job, facts);
}

void BootManager::bootNodes(Allocation& allocation, const Job& job, Facts& facts)
{
    const auto& nodes = allocation.resources.nodes;
    // With ModeAware=NO, placement may ask to reboot a node into the modes that it already has. That reboot is dropped.
    for (auto& [rebooted, modes] : allocation.reboots) {
        const auto nodesInModes = std::ranges::find(m_modesAfterBoots, modes, &NodeModes::modes);
        if (nodesInModes != m_modesAfterBoots.end() && !job.request->reboot)
            rebooted -= nodesInModes->nodes;
    }
    auto toWake = nodes & m_activity.poweredDown;
    for (const auto& reboot : allocation.reboots)
        toWake -= reboot.nodes;
    for (const auto& currentModes : m_modesAfterBoots)
        allocation.reboots.push_back({currentModes.nodes & toWake, currentModes.modes});
    if (m_modesAfterBoots.empty())
        allocation.reboots.push_back({toWake, {}});
    std::erase_if(allocation.reboots, [](const NodeModes& reboot) { return reboot.nodes.empty(); });

    for (const auto& reboot : allocation.reboots) {
        auto boot = makeBoot(reboot, m_state, m_hardware);
        boot.job = job.id;
        if (!m_modesAfterBoots.empty())
            assignModes(m_modesAfterBoots, reboot);
        const bool isPowerUp = toWake.containsAll(reboot.nodes);
        for (auto& part : isPowerUp ? powerUpsFor(boot, m_activity.boots, *m_state.config) : std::vector{boot}) {
            m_activity.begin(part);
            facts.emplace_back(BootStarted{std::move(part)});
        }
    }
    for (const auto& boot : m_activity.boots) {
        if (boot.nodes.intersects(nodes))
            allocation.overhead = {.before = std::max(allocation.overhead.before, boot.span.until - m_state.now),
                                   .isConfiguring = true};
    }
}

bool mayRebootNodes(const Actor& user, const ClusterConfig& config)
{
    const auto& allowedUsers = config.modes.bootUsers;
    return user.administers(config)
           || (!config.modes.groups.empty() && (allowedUsers.empty() || contains(allowedUsers, user.name)));
}

void setDownNodesThatLoseCores(const ClusterState& state, Facts& facts)
{
    Bitset nodes;
    for (const auto& current : state.activity.modes)
        nodes |= state.config->modes.nodesThatLoseCores(current);
    nodes -= state.index.unavailable;
    if (!nodes.empty())
        takeOutOfService(nodes - state.occupiedNodes() - state.activity.booting(), &NodeStatus::down, lostCoresReason,
                         state, facts);
}

void advanceNodeBoots(const ClusterState& state, const Hardware& hardware, Facts& facts)
{
    finishBoots(state, hardware, facts);
    if (facts.empty() && !state.activity.requests.empty())
        startRequestedBoots(state, hardware, facts);
    if (facts.empty())
        setDownNodesThatLoseCores(state, facts);
    if (facts.empty())
        powerDownIdleNodes(state, facts);
}

} // namespace toroid
