// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/layouts/edit_preview.h"

#include "gui/session/dry_run.h"
#include "gui/session/refusal.h"
#include "gui/session/wording.h"
#include "layouts/layout_shape.h"
#include "slurmtext/host_list.h"

#include <map>
#include <tuple>

namespace toroid {
namespace {

/// An undo takes one command for each old value, because that reads well. With more values than this, one
/// command lists them all, as in `Watts=[300,350]`.
constexpr std::size_t maxReadableUndoCommands = 8;

std::optional<Value> copyOfValue(const Value* value)
{
    return value != nullptr ? std::optional(*value) : std::nullopt;
}

Result<const Layout*> editableLayout(const ClusterState& state, const std::string& name)
{
    const auto layout = std::ranges::find(state.layouts, name, &Layout::name);
    if (layout == state.layouts.end())
        return Refusal::of(Refusal::tr("The cluster no longer has the layout %1.").arg(toQString(name)));
    return &*layout;
}

Result<ClusterState> stateAfterCommand(const Words& command, const ClusterState& state, const Caller& caller)
{
    auto result = dryRun(command, state, caller);
    if (result.command.error)
        return tl::unexpected(*result.command.error);
    return std::move(result.after);
}

std::vector<ValueChange> valueChangesBetween(const Layout& before, const Layout& after, std::optional<int> editedKey)
{
    std::vector<ValueChange> changes;
    for (int entity = 0; entity < std::ssize(after.entities()); ++entity) {
        // Copies of a layout share the values of the entities that haven't changed.
        if (&before.valuesOf(entity) == &after.valuesOf(entity))
            continue;
        for (int key = 0; key < std::ssize(after.keys()); ++key) {
            ValueChange change{entity, key, copyOfValue(before.get(entity, key)), copyOfValue(after.get(entity, key))};
            if (change.before != change.after)
                changes.push_back(std::move(change));
        }
    }
    std::ranges::stable_sort(
        changes, {}, [&](const ValueChange& change) { return std::pair(change.entity, change.key != editedKey); });
    return changes;
}

std::vector<ChangeGroup> groupsOfEqualChanges(const Layout& layout, const std::vector<ValueChange>& changes)
{
    using Identity = std::tuple<int, int, std::optional<Value>, std::optional<Value>>;
    std::map<Identity, std::pair<ValueChange, Words>> namesByChange;
    const auto depthOf = [&](const ValueChange& change) { return layout.shape().places[change.entity].depth; };
    for (const auto& change : changes) {
        const Identity identity(depthOf(change), change.key, change.before, change.after);
        namesByChange.try_emplace(identity, change, Words())
            .first->second.second.push_back(layout.entities()[change.entity].name);
    }
    std::vector<ChangeGroup> groups;
    groups.reserve(namesByChange.size());
    for (const auto& [identity, group] : namesByChange)
        groups.push_back({group.first, foldHosts(group.second), static_cast<int>(group.second.size())});
    std::ranges::stable_sort(groups, {}, [&](const ChangeGroup& group) {
        const auto& change = group.change;
        return std::tuple(layout.keys()[change.key].formula.has_value(), !change.before, depthOf(change),
                          change.entity);
    });
    return groups;
}

Result<EditPreview> compareStates(const ClusterState& before, const ClusterState& after, const std::string& layoutName,
                                  const std::string& key)
{
    const auto& oldLayout = *TRY(editableLayout(before, layoutName));
    const auto& newLayout = *TRY(editableLayout(after, layoutName));
    EditPreview preview{.before = before,
                        .edit = {newLayout, key, valueChangesBetween(oldLayout, newLayout, newLayout.findKey(key))}};
    preview.groups = groupsOfEqualChanges(newLayout, preview.edit.changes);
    preview.after = std::make_shared<LayoutContent>(after, std::make_shared<EntityPool>(std::vector{newLayout}),
                                                    layoutName, LayoutContent::Choice{.key = toQString(key)});
    return preview;
}

/// Returns the value that the layout has now where the edit made a change. Fails if the key or entity is gone.
Result<std::optional<Value>> presentValueOf(const ValueChange& change, const AppliedEdit& edit, const Layout& layout)
{
    const int key = TRY(layout.requireKey(edit.layout.keys()[change.key].name));
    const auto& name = edit.layout.entities()[change.entity].name;
    const auto entity = layout.findEntity(name);
    if (!entity)
        return Refusal::of(Refusal::tr("The layout no longer has the entity %1.").arg(toQString(name)));
    return copyOfValue(layout.get(*entity, key));
}

/// Returns the commands that give one key its old values. `namesByValue` has the entities that had each value.
/// `listsValues` asks for one command with a list of values, however few there are.
std::vector<Words> restoringCommands(const Layout& layout, const LayoutKey& key,
                                     const std::map<std::optional<Value>, Words>& namesByValue, bool listsValues)
{
    std::vector<Words> commands;
    const auto addCommand = [&](const Words& names, const std::string& assignment) {
        commands.push_back(
            {"scontrol", "update", "layouts=" + layout.name(), "entity=" + foldHosts(names), assignment});
    };
    // A text may hold commas, so only numbers can be listed.
    listsValues = key.type != ValueType::Text && (listsValues || namesByValue.size() > maxReadableUndoCommands);
    Words listedNames;
    Words listedValues;
    for (const auto& [value, names] : namesByValue) {
        const auto text = value ? formatValue(*value) : std::string();
        if (!value) {
            addCommand(names, "Unset=" + key.name);
        } else if (listsValues) {
            listedNames.insert(listedNames.end(), names.begin(), names.end());
            listedValues.insert(listedValues.end(), names.size(), text);
        } else {
            // A text in brackets would be read as a list, unless it is a list's only item.
            addCommand(names,
                       key.name + '=' + (text.starts_with('[') && text.ends_with(']') ? '[' + text + ']' : text));
        }
    }
    if (!listedNames.empty())
        addCommand(listedNames, key.name + "=[" + joined(listedValues, ",") + ']');
    return commands;
}

/// Restores one key in `state`, and appends the commands that had an effect.
Result<> restoreKey(const AppliedEdit& edit, int key, bool listsValues, const Caller& caller, ClusterState& state,
                    std::vector<Words>& commands)
{
    const auto& name = edit.layout.name();
    std::map<std::optional<Value>, Words> namesByValue;
    const auto& layout = *TRY(editableLayout(state, name));
    for (const auto& change : edit.changes) {
        if (change.key == key && TRY(presentValueOf(change, edit, layout)) != change.before)
            namesByValue[change.before].push_back(edit.layout.entities()[change.entity].name);
    }
    for (auto& command : restoringCommands(edit.layout, edit.layout.keys()[key], namesByValue, listsValues)) {
        auto next = TRY(stateAfterCommand(command, state, caller));
        const auto& oldLayout = *TRY(editableLayout(state, name));
        if (!valueChangesBetween(oldLayout, *TRY(editableLayout(next, name)), std::nullopt).empty())
            commands.push_back(std::move(command));
        state = std::move(next);
    }
    return {};
}

Result<EditPreview> tryUndo(const AppliedEdit& edit, bool listsValues, const ClusterState& before, const Caller& caller)
{
    Bitset keys;
    for (const auto& change : edit.changes)
        keys.insert(change.key);
    auto state = before;
    std::vector<Words> commands;
    // Formulas follow the keys that they read. A formula needs a command only if those keys have no values left.
    for (const bool isCalculated : {false, true}) {
        for (const int key : keys) {
            if (edit.layout.keys()[key].formula.has_value() == isCalculated)
                TRY(restoreKey(edit, key, listsValues, caller, state, commands));
        }
    }
    auto preview = TRY(compareStates(before, state, edit.layout.name(), edit.key));
    preview.commands = std::move(commands);
    return preview;
}

} // namespace

QString ValueChange::text() const
{
    const auto textOf = [](const std::optional<Value>& value) {
        if (!value)
            return LayoutColouring::tr("none");
        // Rounding could make the two sides look equal.
        return std::holds_alternative<double>(*value) ? toQString(formatValue(*value))
                                                      : LayoutColouring::displayText(*value);
    };
    return QStringLiteral("%1 → %2").arg(textOf(before), textOf(after));
}

std::span<const ValueChange> EditPreview::changesOf(int entity) const
{
    const auto [first, last] = std::ranges::equal_range(edit.changes, entity, {}, &ValueChange::entity);
    return {first, last};
}

Result<EditPreviewPtr> previewEdit(const Words& command, const std::string& layoutName, const std::string& key,
                                   const ClusterState& state, const Caller& caller)
{
    const auto after = TRY(stateAfterCommand(command, state, caller));
    auto preview = TRY(compareStates(state, after, layoutName, key));
    preview.commands = {command};
    return std::make_shared<const EditPreview>(std::move(preview));
}

Result<EditPreviewPtr> previewUndo(const AppliedEdit& edit, const ClusterState& state, const Caller& caller)
{
    // The cluster may refuse a state between two commands. The second attempt sets all of a key's numbers at once.
    auto attempt = tryUndo(edit, false, state, caller);
    auto preview = TRY(attempt ? std::move(attempt) : tryUndo(edit, true, state, caller));
    const auto& layout = *TRY(editableLayout(state, edit.layout.name()));
    for (const auto& change : edit.changes) {
        const auto value = TRY(presentValueOf(change, edit, layout));
        if (!edit.layout.keys()[change.key].formula && value != change.after && value != change.before)
            ++preview.overwrittenCount;
    }
    return std::make_shared<const EditPreview>(std::move(preview));
}

} // namespace toroid
