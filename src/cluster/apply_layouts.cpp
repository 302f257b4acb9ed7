// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/apply_parts.h"

namespace toroid {

void applyLayoutChange(ClusterState& state, const LayoutChanged& fact)
{
    if (fact.layout < 0 || fact.layout >= std::ssize(state.layouts))
        return;
    auto& layout = state.layouts[fact.layout];
    auto& edits = state.layoutEdits[fact.layout].entities;
    bool changesPower = false;
    for (const auto& change : fact.changes) {
        if (change.entity < 0 || change.entity >= std::ssize(layout.entities()) || change.key < 0
            || change.key >= std::ssize(layout.keys()))
            continue;
        layout.write(change);
        auto& [values, unsetKeys] =
            edits.find(change.entity) != nullptr ? *edits.edit(change.entity) : edits.put(change.entity, {});
        std::erase_if(values, [&](const KeyValue& entry) { return entry.key == change.key; });
        std::erase(unsetKeys, change.key);
        if (change.isUnset)
            unsetKeys.push_back(change.key);
        else
            values.push_back({change.key, change.value});
        changesPower = changesPower || PowerModel::dependsOn(layout.keys()[change.key].name);
    }
    if (changesPower && PowerModel::isReadFrom(layout)) {
        updatePowerModel(state);
        updateJobPower(state);
    }
}

void rebuildLayouts(ClusterState& state)
{
    state.layouts = state.config->layouts;
    state.layoutEdits.resize(std::max(state.layoutEdits.size(), state.layouts.size()));
    for (std::size_t layout = 0; layout < state.layouts.size(); ++layout) {
        state.layoutEdits[layout].entities.forEach([&](std::uint32_t entity, const LayoutEdits::Entity& edited) {
            for (const auto& [key, value] : edited.values)
                state.layouts[layout].write({static_cast<int>(entity), key, value});
            for (const int key : edited.unsetKeys)
                state.layouts[layout].write({.entity = static_cast<int>(entity), .key = key, .isUnset = true});
        });
    }
    updatePowerModel(state);
    updateLoadPower(state);
}

} // namespace toroid
