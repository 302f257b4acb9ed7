// SPDX-License-Identifier: GPL-3.0-only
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
    if ((command.action == PowerDown || command.action == PowerUp) && !config.modes.suspendTime)
        return failBecause("Requested operation is presently disabled",
                           "power saving needs SuspendTime, with knl_cray or helpers");

    auto& facts = admission.facts;
    if (command.action == Reboot) {
        requestReboot({nodes, modes, command.isUrgent, command.then, command.reason}, admission);
    } else if (command.action == Cancel) {
        facts.emplace_back(RebootCancelled{nodes});
    } else if (command.action == PowerDown) {
        TRY(requireIdle(nodes, admission.state, "drain them first"));
        facts.emplace_back(NodesPoweredDown{nodes});
    } else if (const auto poweredDownNodes = nodes & admission.state.activity.poweredDown; !poweredDownNodes.empty()) {
        // The action is PowerUp, which is a boot in the nodes' present modes.
        facts.emplace_back(RebootRequested{{poweredDownNodes}});
    }
    return {};
}

} // namespace toroid
