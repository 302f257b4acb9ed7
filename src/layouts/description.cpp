// SPDX-License-Identifier: GPL-3.0-only
#include "layouts/description.h"

#include <algorithm>

namespace toroid {

std::vector<int> findCycle(const std::vector<LayoutEntity>& entities)
{
    std::vector<bool> isDone(entities.size());
    std::vector<bool> isOnPath(entities.size());
    std::vector<std::size_t> nextChild(entities.size());
    std::vector<int> path;
    for (int start = 0; start < std::ssize(entities); ++start) {
        for (path.push_back(start); !path.empty();) {
            const int entity = path.back();
            const auto& children = entities[entity].children;
            isOnPath[entity] = nextChild[entity] < children.size();
            if (!isOnPath[entity]) {
                isDone[entity] = true;
                path.pop_back();
            } else if (const int child = children[nextChild[entity]++]; isOnPath[child]) {
                path.erase(path.begin(), std::ranges::find(path, child));
                path.push_back(child);
                return path;
            } else if (!isDone[child]) {
                path.push_back(child);
            }
        }
    }
    return {};
}

std::vector<int> depthFirst(const std::vector<LayoutEntity>& entities, const std::vector<int>& roots)
{
    std::vector<int> order;
    std::vector<bool> isSeen(entities.size());
    for (std::vector<int> toVisit(roots.rbegin(), roots.rend()); !toVisit.empty();) {
        const int entity = toVisit.back();
        toVisit.pop_back();
        if (isSeen[entity])
            continue;
        isSeen[entity] = true;
        order.push_back(entity);
        toVisit.insert(toVisit.end(), entities[entity].children.rbegin(), entities[entity].children.rend());
    }
    return order;
}

} // namespace toroid
