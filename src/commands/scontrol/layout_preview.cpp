// SPDX-License-Identifier: GPL-3.0-only
#include "commands/scontrol/layout_preview.h"

#include "cluster/powercap_layout.h"
#include "commands/scontrol/scontrol.h"
#include "history/queries/layout_edits.h"
#include "scheduler/admission/admission.h"

#include <algorithm>

namespace toroid {
namespace {

Result<LayoutPreview> previewLayoutCommand(Command command, const std::string& layoutName, const std::string& keyName,
                                           const ClusterState& state, const Actor& actor)
{
    LayoutPreview preview{.command = std::move(command), .before = state, .after = state};
    auto facts = TRY(admit(preview.command, actor, state, *Hardware::of(state.config)));
    for (auto& fact : facts)
        toroid::apply(preview.after, Event{state.now, std::move(fact)});

    // The layout `powercap` shows the nodes' present watts without storing them, so fill those in before comparing.
    const auto shownBefore = withCurrentPower(*TRY(findEditableLayout(layoutName, state)), state);
    preview.layout = withCurrentPower(*TRY(findEditableLayout(layoutName, preview.after)), preview.after);
    const auto key = preview.layout.findKey(keyName);
    preview.key = key ? preview.layout.keys()[*key].name : keyName;
    preview.changes = valueChangesBetween(shownBefore, preview.layout, key);
    preview.groups = groupsOfEqualChanges(preview.layout, preview.changes);
    return preview;
}

bool hasFormula(const Layout& layout, const std::string& keyName)
{
    const auto key = layout.findKey(keyName);
    return key && layout.keys()[*key].formula;
}

} // namespace

std::span<const ValueChange> LayoutPreview::changesOf(int entity) const
{
    const auto [first, last] = std::ranges::equal_range(changes, entity, {}, &ValueChange::entity);
    return {first, last};
}

bool LayoutPreview::affectsJobs() const
{
    return PowerModel::isReadFrom(layout) && std::ranges::any_of(changes, [&](const ValueChange& change) {
               return PowerModel::dependsOn(layout.keys()[change.key].name);
           });
}

Result<LayoutPreview> previewLayoutUpdate(const std::string& layoutName, Arguments settings, const ClusterState& state,
                                          const Actor& actor)
{
    // Begin with `Layouts=`, as scontrol does. Settings::parse() would accept a first word without `=`, which must be
    // an error here.
    Words words{"Layouts=" + layoutName};
    words.insert(words.end(), settings.begin(), settings.end());
    auto parsed = TRY(Settings::parse(words));
    const auto name = parsed.take("Layouts", /*minLength=*/6).value_or(layoutName);
    const auto update = TRY(readLayoutUpdate(name, parsed, state));
    const auto& key = update.assignments.empty() ? update.keys.front() : update.assignments.front().key;
    return previewLayoutCommand(update, name, key, state, actor);
}

Result<LayoutPreview> previewLayoutUndo(const std::string& layoutName, Database& history, const ClusterState& state,
                                        const Actor& actor)
{
    const auto& layout = *TRY(findEditableLayout(layoutName, state));
    const auto edit = TRY(latestLayoutEdit(history, layout.name(), state.now));
    if (!edit)
        return fail("the history has no edit of layout {} left to undo", layout.name());

    const auto& oldValues = edit->undo.oldValues;
    std::string mainKey;
    int overwrittenCount = 0;
    for (std::size_t index = 0; index < oldValues.size(); ++index) {
        const auto& [entity, key, oldValue] = oldValues[index];
        const bool isCalculated = hasFormula(layout, key);
        if (mainKey.empty() || (!isCalculated && hasFormula(layout, mainKey)))
            mainKey = key;
        if (const auto value = layout.copyOf(entity, key);
            !isCalculated && value != oldValue && value != edit->newValues[index])
            ++overwrittenCount;
    }
    auto preview = TRY(previewLayoutCommand(edit->undo, layoutName, mainKey, state, actor));
    preview.editingUser = edit->user;
    preview.overwrittenCount = overwrittenCount;
    return preview;
}

} // namespace toroid
