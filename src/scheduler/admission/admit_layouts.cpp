// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/powercap_layout.h"
#include "layouts/layout_editor.h"
#include "scheduler/admission/admission_context.h"
#include "slurmtext/time_text.h"

#include <algorithm>
#include <set>

namespace toroid {
namespace {

/// Returns the key's number in the new layout, unless the new file drops the key or changes the entity's value for it.
std::optional<int> keyOfSurvivingEdit(const Layout& oldLayout, int oldEntity, int oldKey, const Layout& newLayout,
                                      int newEntity)
{
    if (oldKey < 0 || oldKey >= std::ssize(oldLayout.keys()))
        return std::nullopt;
    const auto key = newLayout.findKey(oldLayout.keys()[oldKey].name);
    if (!key || newLayout.keys()[*key].isReadOnly || newLayout.keys()[*key].type != oldLayout.keys()[oldKey].type)
        return std::nullopt;
    const auto* oldValue = oldLayout.get(oldEntity, oldKey);
    const auto* newValue = newLayout.get(newEntity, *key);
    const bool fileKeepsValue =
        oldValue == nullptr || newValue == nullptr ? oldValue == newValue : *oldValue == *newValue;
    return fileKeepsValue ? key : std::nullopt;
}

/// Returns the edits that survive a reconfiguration: those of values that the new file doesn't change.
std::vector<LayoutChange> survivingEdits(const Layout& oldLayout, const LayoutEdits& edits, const Layout& newLayout)
{
    LayoutEditor editor(newLayout);
    edits.entities.forEach([&](std::uint32_t number, const LayoutEdits::Entity& edited) {
        // A damaged checkpoint may hold edits of entities and keys that the layout lacks.
        if (number >= oldLayout.entities().size())
            return;
        const auto oldEntity = static_cast<int>(number);
        const auto entity = newLayout.findEntity(oldLayout.entities()[oldEntity].name);
        if (!entity)
            return;
        // If an edit would now overflow a sum, the file's value stays.
        for (const auto& [oldKey, value] : edited.values) {
            if (const auto key = keyOfSurvivingEdit(oldLayout, oldEntity, oldKey, newLayout, *entity))
                std::ignore = editor.set({&*entity, 1}, *key, Operation::Set, {&value, 1});
        }
        for (const int oldKey : edited.unsetKeys) {
            if (const auto key = keyOfSurvivingEdit(oldLayout, oldEntity, oldKey, newLayout, *entity))
                std::ignore = editor.unset({&*entity, 1}, *key);
        }
    });
    return editor.changes();
}

/// A layout with the node table of the same configuration. A node's entity is the one with its name.
struct LayoutOnNodes {
    const Layout& layout;
    const NodeTable& nodes;
};

/// Fails if the changes give a node contradictory power values, such as MaxWatts below IdleWatts. A contradiction that
/// one of the `earlier` layouts already has doesn't count, so that a wrong layout file can be mended node by node.
Result<> checkPowerValues(LayoutOnNodes target, const std::vector<LayoutChange>& changes,
                          std::initializer_list<LayoutOnNodes> earlier)
{
    const auto isPowerChange = [&](const LayoutChange& change) {
        return PowerModel::dependsOn(target.layout.keys()[change.key].name);
    };
    if (!PowerModel::isReadFrom(target.layout) || std::ranges::none_of(changes, isPowerChange))
        return {};
    auto changed = target.layout;
    for (const auto& change : changes)
        changed.write(change);
    auto faults = powerFaultsOf(changed, target.nodes);
    for (const auto& [layout, nodes] : earlier) {
        std::set<std::pair<std::string, std::string>> known;
        for (auto& fault : faults.empty() ? std::vector<PowerFault>() : powerFaultsOf(layout, nodes))
            known.emplace(nodes[fault.node].name, std::move(fault.cause));
        std::erase_if(faults, [&](const PowerFault& fault) {
            return known.contains({target.nodes[fault.node].name, fault.cause});
        });
    }
    if (faults.empty())
        return {};
    Bitset faultyNodes;
    for (const auto& fault : faults) {
        if (fault.cause == faults.front().cause)
            faultyNodes.insert(fault.node);
    }
    return fail("{} on {}", faults.front().cause, excerpt(target.nodes.format(faultyNodes)));
}

/// Returns the number of the layout, if the actor may change it.
Result<int> layoutToChange(const std::string& name, const Admission& admission)
{
    TRY(admission.requireAdministrator("change layouts"));
    const auto& layouts = admission.state.layouts;
    const auto layout = std::ranges::find_if(layouts, [&](const Layout& candidate) { return candidate.hasName(name); });
    if (layout == layouts.end())
        return fail("Layouts in slurm.conf names no layout '{}'", excerpt(name));
    return static_cast<int>(layout - layouts.begin());
}

} // namespace

Result<> admitCommand(const LayoutUpdate& command, Admission& admission)
{
    const int number = TRY(layoutToChange(command.layout, admission));
    const auto& layout = admission.state.layouts[number];
    auto changes = TRY(changesFor(command, withCurrentPower(layout, admission.state)));
    for (const auto& change : changes) {
        if (isSetByPowerModel(layout, change.key, admission.state))
            return fail("{} follows the power model in layout {}, and can't be set", layout.keys()[change.key].name,
                        layout.name());
    }
    const LayoutOnNodes present{layout, admission.config.nodes};
    if (const auto checked = checkPowerValues(present, changes, {present}); !checked)
        return fail("after this update, {}; values that depend on each other can be changed in one update",
                    checked.error().message());
    admission.facts.emplace_back(LayoutChanged{number, std::move(changes)});
    return {};
}

Result<> admitCommand(const LayoutUndo& command, Admission& admission)
{
    const int number = TRY(layoutToChange(command.layout, admission));
    const auto& layout = admission.state.layouts[number];
    const auto context = fmt::format("the edit of {} can't be undone", formatTime(command.editTime));
    auto changes = TRY(withErrorContext(context, changesFor(command, layout)));
    // An undo may bring back contradictory power values if the layout's file has them too.
    const LayoutOnNodes present{layout, admission.config.nodes};
    const LayoutOnNodes fromFile{admission.config.layouts[number], admission.config.nodes};
    if (const auto checked = checkPowerValues(present, changes, {present, fromFile}); !checked)
        return fail("{}: with its old values, {}", context, checked.error().message());
    admission.facts.emplace_back(LayoutChanged{number, std::move(changes)});
    return {};
}

Result<> keepLayoutEdits(const ClusterConfig& config, Admission& admission)
{
    const auto& oldLayouts = admission.config.layouts;
    for (int number = 0; number < std::ssize(config.layouts); ++number) {
        const auto oldLayout = std::ranges::find(oldLayouts, config.layouts[number].name(), &Layout::name);
        if (oldLayout == oldLayouts.end())
            continue;
        const auto oldNumber = oldLayout - oldLayouts.begin();
        auto changes = survivingEdits(*oldLayout, admission.state.layoutEdits[oldNumber], config.layouts[number]);
        const LayoutOnNodes fromFile{config.layouts[number], config.nodes};
        const LayoutOnNodes present{admission.state.layouts[oldNumber], admission.config.nodes};
        if (const auto checked = checkPowerValues(fromFile, changes, {fromFile, present}); !checked)
            return fail("with the edits of layout {}, {}; update the edited value first, or change it in the file too",
                        oldLayout->name(), checked.error().message());
        if (!changes.empty())
            admission.facts.emplace_back(LayoutChanged{number, std::move(changes)});
    }
    return {};
}

} // namespace toroid
