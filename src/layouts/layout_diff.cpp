// SPDX-License-Identifier: GPL-3.0-only
#include "layouts/layout_diff.h"

#include "layouts/layout_shape.h"
#include "slurmtext/host_list.h"

#include <algorithm>
#include <map>
#include <tuple>

namespace toroid {

std::vector<ValueChange> valueChangesBetween(const Layout& before, const Layout& after, std::optional<int> firstKey)
{
    std::vector<ValueChange> changes;
    for (int entity = 0; entity < std::ssize(after.entities()); ++entity) {
        // Copies of a layout share the values of the entities that haven't changed.
        if (&before.valuesOf(entity) == &after.valuesOf(entity))
            continue;
        for (int key = 0; key < std::ssize(after.keys()); ++key) {
            ValueChange change{entity, key, before.copyOf(entity, key), after.copyOf(entity, key)};
            if (change.before != change.after)
                changes.push_back(std::move(change));
        }
    }
    std::ranges::stable_sort(
        changes, {}, [&](const ValueChange& change) { return std::pair(change.entity, change.key != firstKey); });
    return changes;
}

std::vector<ChangeGroup> groupsOfEqualChanges(const Layout& layout, const std::vector<ValueChange>& changes)
{
    using GroupKey = std::tuple<int, int, std::optional<Value>, std::optional<Value>>;
    struct Members {
        ValueChange firstChange;
        Words names;
    };
    std::map<GroupKey, Members> membersByGroup;
    const auto depthOf = [&](const ValueChange& change) { return layout.shape().places[change.entity].depth; };
    for (const auto& change : changes) {
        const GroupKey groupKey(depthOf(change), change.key, change.before, change.after);
        auto& members = membersByGroup.try_emplace(groupKey, Members{change}).first->second;
        members.names.push_back(layout.entities()[change.entity].name);
    }
    std::vector<ChangeGroup> groups;
    groups.reserve(membersByGroup.size());
    for (const auto& [groupKey, members] : membersByGroup)
        groups.push_back({members.firstChange, foldHosts(members.names), static_cast<int>(members.names.size())});
    std::ranges::stable_sort(groups, {}, [&](const ChangeGroup& group) {
        const auto& change = group.change;
        return std::tuple(layout.keys()[change.key].formula.has_value(), !change.before, depthOf(change),
                          change.entity);
    });
    return groups;
}

} // namespace toroid
