// SPDX-License-Identifier: GPL-3.0-only
// Admission of reboots, layout updates and the power cap.
#include "layouts/layout_editor.h"
#include "scheduler/admission/admission_context.h"

#include <algorithm>

namespace toroid {
namespace {

/// The modes among the features, which every one of the nodes must offer.
Result<Words> modesFor(const RebootNodes& command, const Bitset& nodes, const ClusterConfig& config)
{
    Words modes;
    for (const auto& feature : command.features) {
        const auto* having = config.nodes.withFeature(feature);
        if (const auto lacking = having != nullptr ? nodes - *having : nodes; !lacking.empty())
            return fail("Invalid feature specification: '{}' is not available on {}", excerpt(feature),
                        excerpt(config.nodes.format(lacking)));
        const auto more = combinedModes(modes, {feature}, config.modes);
        if (!more)
            return fail("Invalid feature specification: a node has one {} mode at a time",
                        config.modes.groupOf(feature)->name);
        modes = *more;
    }
    return modes;
}

Result<> requireIdle(const Bitset& nodes, const ClusterState& state, std::string_view remedy)
{
    if (const auto inUse = nodes & (state.occupiedNodes() | state.activity.booting()); !inUse.empty())
        return fail("Requested nodes are busy: jobs or boots are under way on {}; {}",
                    excerpt(state.config->nodes.format(inUse)), remedy);
    return {};
}

Result<> declareModes(const Bitset& nodes, const Words& modes, Admission& admission)
{
    for (const auto& present : admission.state.activity.modes) {
        // A feature that excludes no other is on only if it is named.
        auto kept = present.modes;
        std::erase_if(kept,
                      [&](const std::string& mode) { return admission.config.modes.groupOf(mode)->modes.size() == 1; });
        NodeModes change{present.nodes & nodes, admission.config.modes.overlaid(kept, modes)};
        if (change.nodes.empty() || change.modes == present.modes)
            continue;
        TRY(requireIdle(change.nodes, admission.state, "scontrol reboot Features= waits for them"));
        admission.facts.emplace_back(ModesChanged{std::move(change)});
    }
    return {};
}

/// What an earlier request has asked for stands, unless this one says otherwise.
void requestReboot(RebootRequest request, Admission& admission)
{
    for (auto merged : admission.state.activity.requests) {
        merged.nodes &= request.nodes;
        if (merged.nodes.empty())
            continue;
        request.nodes -= merged.nodes;
        merged.modes = admission.config.modes.overlaid(merged.modes, request.modes);
        merged.isUrgent = merged.isUrgent || request.isUrgent;
        merged.then = request.then != AfterBoot::AsBefore ? request.then : merged.then;
        merged.reason = request.reason.empty() ? merged.reason : request.reason;
        admission.facts.emplace_back(RebootRequested{std::move(merged)});
    }
    if (!request.nodes.empty())
        admission.facts.emplace_back(RebootRequested{std::move(request)});
}

/// The edits that the new file leaves standing: those of values that it doesn't change itself.
std::vector<LayoutChange> survivingEdits(const Layout& before, const LayoutEdits& edits, const Layout& after)
{
    LayoutEditor editor(after);
    edits.entities.forEach([&](std::uint32_t number, const LayoutEdits::Entity& edited) {
        const auto old = static_cast<int>(number);
        const auto entity = after.findEntity(before.entities()[old].name);
        for (const auto& [oldKey, value] : edited.values) {
            const auto key = after.findKey(before.keys()[oldKey].name);
            if (!entity || !key || after.keys()[*key].type != before.keys()[oldKey].type)
                continue;
            const auto* was = before.get(old, oldKey);
            const auto* is = after.get(*entity, *key);
            // A sum that would now overflow is left as the file gives it.
            if (was == nullptr || is == nullptr ? was == is : *was == *is)
                std::ignore = editor.set({&*entity, 1}, *key, Operation::Set, {&value, 1});
        }
    });
    return editor.changes();
}

} // namespace

Result<> admitCommand(const RebootNodes& command, Admission& admission)
{
    using enum RebootNodes::Action;
    TRY(admission.requireAdministrator("reboot nodes or change their modes"));
    const auto& config = admission.config;
    const auto nodes = TRY(within("Invalid node name specified", config.nodes.parse(command.nodes)));
    if (nodes.empty())
        return fail("Invalid node name specified: name the nodes, or ALL");
    const auto modes = TRY(modesFor(command, nodes, config));
    if (command.action == Declare)
        return declareModes(nodes, modes, admission);
    if (config.torus)
        return fail(
            "Requested operation not supported on this system: a BlueGene boots blocks; update one to State=FREE");
    if ((command.action == PowerDown || command.action == PowerUp) && !config.modes.suspendTime)
        return fail(
            "Requested operation is presently disabled: power saving needs SuspendTime, with knl_cray or helpers");

    auto& facts = admission.facts;
    if (command.action == Reboot) {
        requestReboot({nodes, modes, command.isUrgent, command.then, command.reason}, admission);
    } else if (command.action == Cancel) {
        facts.emplace_back(RebootCancelled{nodes});
    } else if (command.action == PowerDown) {
        TRY(requireIdle(nodes, admission.state, "drain them first"));
        facts.emplace_back(NodesPoweredDown{nodes});
    } else if (const auto off = nodes & admission.state.activity.poweredDown; !off.empty()) {
        facts.emplace_back(RebootRequested{{off}});
    }
    return {};
}

Result<> admitCommand(const LayoutUpdate& command, Admission& admission)
{
    TRY(admission.requireAdministrator("change layouts"));
    const auto& layouts = admission.state.layouts;
    const auto layout =
        std::ranges::find_if(layouts, [&](const Layout& known) { return known.isCalled(command.layout); });
    if (layout == layouts.end())
        return fail("Layouts in slurm.conf names no layout '{}'", excerpt(command.layout));
    admission.facts.emplace_back(
        LayoutChanged{static_cast<int>(layout - layouts.begin()), TRY(changesFor(command, *layout))});
    return {};
}

Result<> admitCommand(const SetPowerCap& command, Admission& admission)
{
    TRY(admission.requireAdministrator("set the power cap"));
    if (!admission.state.power)
        return fail("Power capping is not available: it needs Layouts=power/default, with IdleWatts and MaxWatts for "
                    "the nodes");
    admission.facts.emplace_back(PowerCapChanged{command.watts});
    return {};
}

void keepLayoutEdits(const ClusterConfig& config, Admission& admission)
{
    const auto& earlier = admission.config.layouts;
    for (int number = 0; number < std::ssize(config.layouts); ++number) {
        const auto before = std::ranges::find(earlier, config.layouts[number].name(), &Layout::name);
        if (before == earlier.end())
            continue;
        auto changes =
            survivingEdits(*before, admission.state.layoutEdits[before - earlier.begin()], config.layouts[number]);
        if (!changes.empty())
            admission.facts.emplace_back(LayoutChanged{number, std::move(changes)});
    }
}

} // namespace toroid
