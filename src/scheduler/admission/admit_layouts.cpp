// SPDX-License-Identifier: GPL-3.0-only
#include "layouts/layout_editor.h"
#include "scheduler/admission/admission_context.h"

#include <algorithm>

namespace toroid {
namespace {

/// Returns the edits that survive a reconfiguration: those of values that the new file doesn't change.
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
            // If an edit would now overflow a sum, the file's value stays.
            if (was == nullptr || is == nullptr ? was == is : *was == *is)
                std::ignore = editor.set({&*entity, 1}, *key, Operation::Set, {&value, 1});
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
        std::ranges::find_if(layouts, [&](const Layout& known) { return known.hasName(command.layout); });
    if (layout == layouts.end())
        return fail("Layouts in slurm.conf names no layout '{}'", excerpt(command.layout));
    admission.facts.emplace_back(
        LayoutChanged{static_cast<int>(layout - layouts.begin()), TRY(changesFor(command, *layout))});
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
