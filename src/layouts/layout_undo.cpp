// SPDX-License-Identifier: GPL-3.0-only
#include "layouts/layout_undo.h"

#include "layouts/layout_editor.h"

namespace toroid {
namespace {

Result<LayoutChange> changeThatRestores(const LayoutUndo::OldValue& old, const Layout& layout)
{
    const auto entity = layout.findEntity(old.entity);
    if (!entity)
        return fail("layout {} no longer has the entity '{}'", layout.name(), excerpt(old.entity));
    const auto key = layout.findKey(old.key);
    if (!key)
        return fail("layout {} no longer has the key '{}'", layout.name(), excerpt(old.key));
    if (!old.value)
        return LayoutChange{.entity = *entity, .key = *key, .isUnset = true};
    // The value goes through text, because a reconfiguration may have changed the key's type.
    const auto context = fmt::format("{} of {}", old.key, old.entity);
    return LayoutChange{*entity, *key,
                        TRY(withErrorContext(context, parseValue(formatValue(*old.value), layout.keys()[*key].type)))};
}

} // namespace

LayoutUndo LayoutUndo::of(const std::vector<LayoutChange>& changes, const Layout& layout, Time editTime)
{
    LayoutUndo undo{.layout = layout.name(), .editTime = editTime};
    for (const auto& change : changes) {
        // Only a damaged file has indexes that are out of range. Layout::write() ignores such changes too.
        if (change.entity < 0 || change.entity >= std::ssize(layout.entities()) || change.key < 0
            || change.key >= std::ssize(layout.keys()))
            continue;
        undo.oldValues.push_back({layout.entities()[change.entity].name, layout.keys()[change.key].name,
                                  layout.copyOf(change.entity, change.key)});
    }
    return undo;
}

Result<std::vector<LayoutChange>> changesFor(const LayoutUndo& undo, const Layout& layout)
{
    std::vector<LayoutChange> restoringChanges;
    restoringChanges.reserve(undo.oldValues.size());
    for (const auto& old : undo.oldValues)
        restoringChanges.push_back(TRY(changeThatRestores(old, layout)));
    LayoutEditor editor(layout);
    TRY(editor.setTogether(restoringChanges));
    auto changes = editor.changes();
    TRY(refuseReadOnlyKeys(changes, layout));
    return changes;
}

} // namespace toroid
