// SPDX-License-Identifier: GPL-3.0-only
#include "layouts/layout_editor.h"
#include "scheduler/admission/admission_context.h"

#include <algorithm>

namespace toroid {
namespace {

/// Returns the edits that survive a reconfiguration: those of values that the new file doesn't change.
std::vector<LayoutChange> survivingEdits(const Layout& oldLayout, const LayoutEdits& edits, const Layout& newLayout)
{
    LayoutEditor editor(newLayout);
    edits.entities.forEach([&](std::uint32_t number, const LayoutEdits::Entity& edited) {
        const auto oldEntity = static_cast<int>(number);
        const auto entity = newLayout.findEntity(oldLayout.entities()[oldEntity].name);
        const auto survivingKey = [&](int oldKey) -> std::optional<int> {
            const auto key = newLayout.findKey(oldLayout.keys()[oldKey].name);
            if (!entity || !key || newLayout.keys()[*key].type != oldLayout.keys()[oldKey].type)
                return std::nullopt;
            const auto* oldFileValue = oldLayout.get(oldEntity, oldKey);
            const auto* newFileValue = newLayout.get(*entity, *key);
            const bool isSame = oldFileValue == nullptr || newFileValue == nullptr ? oldFileValue == newFileValue
                                                                                   : *oldFileValue == *newFileValue;
            return isSame ? key : std::nullopt;
        };
        // If an edit would now overflow a sum, the file's value stays.
        for (const auto& [oldKey, value] : edited.values) {
            if (const auto key = survivingKey(oldKey); key && entity)
                std::ignore = editor.set({&*entity, 1}, *key, Operation::Set, {&value, 1});
        }
        for (const int oldKey : edited.unsetKeys) {
            if (const auto key = survivingKey(oldKey); key && entity)
                std::ignore = editor.unset({&*entity, 1}, *key);
        }
    });
    return editor.changes();
}

} // namespace

Result<> admitCommand(const LayoutUpdate& command, Admission& admission)
{
    TRY(admission.requireAdministrator("change layouts"));
    const auto& layouts = admission.state.layouts;
    const auto layout =
        std::ranges::find_if(layouts, [&](const Layout& candidate) { return candidate.hasName(command.layout); });
    if (layout == layouts.end())
        return fail("Layouts in slurm.conf names no layout '{}'", excerpt(command.layout));
    admission.facts.emplace_back(
        LayoutChanged{static_cast<int>(layout - layouts.begin()), TRY(changesFor(command, *layout))});
    return {};
}

void keepLayoutEdits(const ClusterConfig& config, Admission& admission)
{
    const auto& oldLayouts = admission.config.layouts;
    for (int number = 0; number < std::ssize(config.layouts); ++number) {
        const auto oldLayout = std::ranges::find(oldLayouts, config.layouts[number].name(), &Layout::name);
        if (oldLayout == oldLayouts.end())
            continue;
        auto changes = survivingEdits(*oldLayout, admission.state.layoutEdits[oldLayout - oldLayouts.begin()],
                                      config.layouts[number]);
        if (!changes.empty())
            admission.facts.emplace_back(LayoutChanged{number, std::move(changes)});
    }
}

} // namespace toroid
