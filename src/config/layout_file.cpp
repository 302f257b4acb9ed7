// SPDX-License-Identifier: GPL-3.0-only
#include "config/layout_file.h"

#include <unordered_set>

namespace toroid {

std::vector<int> LayoutFile::nearestEntities(const std::vector<int>& tops,
                                             const std::function<bool(int)>& isWanted) const
{
    std::vector<int> found;
    std::unordered_set<int> seen;
    for (std::vector toVisit(tops.rbegin(), tops.rend()); !toVisit.empty();) {
        const int entity = toVisit.back();
        toVisit.pop_back();
        if (!seen.insert(entity).second)
            continue;
        const auto& children = layout.entities()[entity].children;
        if (isWanted(entity))
            found.push_back(entity);
        else
            toVisit.insert(toVisit.end(), children.rbegin(), children.rend());
    }
    return found;
}

const LayoutFile* findLayoutFile(const std::vector<LayoutFile>& files, std::string_view name)
{
    const auto found = std::ranges::find_if(files, [&](const LayoutFile& file) { return file.layout.hasName(name); });
    return found != files.end() ? &*found : nullptr;
}

void markReadOnlyKeys(ClusterConfig& config, std::string_view layoutName,
                      const std::function<bool(const std::string&)>& isSetting)
{
    for (auto& layout : config.layouts) {
        if (!layout.hasName(layoutName) || std::ranges::none_of(layout.keys(), isSetting, &LayoutKey::name))
            continue;
        auto description = layout.description();
        for (auto& key : description.keys)
            key.isReadOnly = isSetting(key.name);
        layout = Layout::of(std::move(description)).value_or(layout);
    }
}

} // namespace toroid
