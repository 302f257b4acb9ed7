// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/node_flags.h"
#include "scheduler/admission/admission_context.h"

namespace toroid {
namespace {

/// Merges the request with earlier ones for the same nodes. Earlier settings stay unless the new request overrides
/// them.
void requestReboot(RebootRequest request, Admission& admission)
{
    for (auto merged : admission.state.activity.requests) {
        merged.nodes &= request.nodes;
        if (merged.nodes.empty())
            continue;
        request.nodes -= merged.nodes;
        merged.modes = admission.config.modes.mergeModes(merged.modes, request.modes);
        merged.isUrgent = merged.isUrgent || request.isUrgent;
        merged.then = request.then != AfterBoot::AsBefore ? request.then : merged.then;
        merged.reason = request.reason.empty() ? merged.reason : request.reason;
        admission.facts.emplace_back(RebootRequested{std::move(merged)});
    }
    if (!request.nodes.empty())
        admission.facts.emplace_back(RebootRequested{std::move(request)});
}

/// Refuses nodes that run a job or are booting. The message ends with `remedy`.
Result<> requireIdle(const Bitset& nodes, const ClusterState& state, std::string_view remedy)
{
    if (const auto inUse = nodes & (state.occupiedNodes() | state.activity.booting()); !inUse.empty())
        return failBecause("Requested nodes are busy", "jobs or boots are under way on {}; {}",
                           excerpt(state.config->nodes.format(inUse)), remedy);
    return {};
}

/// Returns the modes among the command's features. Fails unless every node offers every feature.
Result<Words> modesFor(const RebootNodes& command, const Bitset& nodes, const ClusterConfig& config)
{
    Words modes;
    for (const auto& feature : command.features) {
        const auto* nodesWithFeature = config.nodes.withFeature(feature);
        if (const auto nodesWithoutFeature = nodesWithFeature != nullptr ? nodes - *nodesWithFeature : nodes;
            !nodesWithoutFeature.empty())
            return failBecause("Invalid feature specification", "'{}' is not available on {}", excerpt(feature),
                               excerpt(config.nodes.format(nodesWithoutFeature)));
        const auto extendedModes = combinedModes(modes, {feature}, config.modes);
        if (!extendedModes)
            return failBecause("Invalid feature specification", "a node has one {} mode at a time",
                               config.modes.groupOf(feature)->name);
        modes = *extendedModes;
    }
    return modes;
}

/// Changes the nodes' active modes without a boot, as `scontrol update ActiveFeatures=` does.
Result<> declareModes(const Bitset& nodes, const Words& modes, Admission& admission)
{
    for (const auto& current : admission.state.activity.modes) {
        // A mode that is alone in its group has no other mode to replace it, so the command turns it off by not naming
        // it.
        auto baseModes = current.modes;
        std::erase_if(baseModes,
                      [&](const std::string& mode) { return admission.config.modes.groupOf(mode)->modes.size() == 1; });
        NodeModes change{current.nodes & nodes, admission.config.modes.mergeModes(baseModes, modes)};
        if (change.nodes.empty() || change.modes == current.modes)
            continue;
        TRY(requireIdle(change.nodes, admission.state, "scontrol reboot Features= waits for them"));
        admission.facts.emplace_back(ModesChanged{std::move(change)});
    }
    return {};
}

/// The nodes are powered down once they are idle. ASAP drains them meanwhile, and FORCE stops their jobs.
void requestPowerDown(const RebootNodes& command, Bitset nodes, Admission& admission)
{
    const auto& state = admission.state;
    nodes -= state.activity.poweredDown;
    const bool isForced = command.action == RebootNodes::Action::ForcePowerDown;
    if (const auto inService = nodes - state.index.unavailable; (command.isUrgent || isForced) && !inService.empty())
        admission.facts.emplace_back(NodesChanged{inService,
                                                  {.drain = true,
                                                   .reason = std::string(powerDownAsapReason),
                                                   .setBy = admission.actor.name,
                                                   .since = state.now}});
    if (isForced)
        failJobsOn(nodes, admission);
    admission.facts.emplace_back(PowerDownRequested{state.activity.powerDownRequests | nodes});
}

/// A power-up is a boot in the nodes' present modes. It also withdraws a request to power down.
void requestPowerUp(const Bitset& nodes, Admission& admission)
{
    const auto& activity = admission.state.activity;
    if (activity.powerDownRequests.intersects(nodes))
        admission.facts.emplace_back(PowerDownRequested{activity.powerDownRequests - nodes});
    if (activity.poweredDown.intersects(nodes))
        admission.facts.emplace_back(RebootRequested{{nodes & activity.poweredDown}});
}

} // namespace

Result<> admitCommand(const RebootNodes& command, Admission& admission)
{
    using enum RebootNodes::Action;
    TRY(admission.requireAdministrator("reboot nodes or change their modes"));
    const auto& config = admission.config;
    const auto nodes = TRY(withErrorContext("Invalid node name specified", config.nodes.parse(command.nodes)));
    if (nodes.empty())
        return failBecause("Invalid node name specified", "name the nodes, or ALL");
    const auto modes = TRY(modesFor(command, nodes, config));
    if (command.action == Declare)
        return declareModes(nodes, modes, admission);
    if (!config.traits().canRebootNodes)
        return failBecause("Requested operation not supported on this system",
                           "a BlueGene boots blocks; update one to State=FREE");
    if (command.action != Reboot && command.action != Cancel && !config.savesPower())
        return failBecause("Requested operation is presently disabled",
                           "power saving needs SuspendTime, SuspendProgram and ResumeProgram");

    if (command.action == Reboot)
        requestReboot({nodes, modes, command.isUrgent, command.then, command.reason}, admission);
    else if (command.action == Cancel)
        admission.facts.emplace_back(RebootCancelled{nodes});
    else if (command.action == PowerUp)
        requestPowerUp(nodes, admission);
    else
        requestPowerDown(command, nodes, admission);
    return {};
}

} // namespace toroid
