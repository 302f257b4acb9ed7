// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/config_lines.h"

namespace toroid {

/// A layout with the locations in its file, so that errors in the settings taken from it can cite a line.
struct LayoutFile {
    struct EntityLine {
        Location where;
        /// The entity's position, from 0, in the order in which the file first names the entities.
        int order = 0;
    };

    Layout layout;
    Location where;
    /// The line that first names each entity.
    std::vector<EntityLine> lines;

    [[nodiscard]] const std::string& nameOf(int entity) const { return layout.entities()[entity].name; }
    [[nodiscard]] bool hasType(int entity, std::string_view type) const
    {
        return equalsIgnoringCase(layout.entities()[entity].type, type);
    }

    /// Walks down from `tops`, depth first, and lists the first entity on each path that `isWanted` accepts. That may
    /// be one of `tops` itself.
    [[nodiscard]] std::vector<int> nearestEntities(const std::vector<int>& tops,
                                                   const std::function<bool(int)>& isWanted) const;
};

/// Returns null if no file describes the layout.
const LayoutFile* findLayoutFile(const std::vector<LayoutFile>& files, std::string_view name);

/// Marks the keys that the configuration has taken settings from, so that updates of them are refused.
void markReadOnlyKeys(ClusterConfig& config, std::string_view layoutName,
                      const std::function<bool(const std::string&)>& isSetting);

} // namespace toroid
