// SPDX-License-Identifier: GPL-3.0-only
#include "backends/slurm/removed_nodes.h"

#include "slurmtext/host_list.h"

#include <set>

namespace toroid {

void RemovedNodes::addTo(std::vector<Fields>& nodes, const std::vector<Fields>& jobs)
{
    std::set<std::string_view> listedNames;
    for (const auto& node : nodes)
        listedNames.insert(node.raw("NodeName"));
    // A row's first field is the node's name.
    std::erase_if(m_rows, [&](const Row& row) { return listedNames.contains(row.front().second); });

    std::set<std::string> nodesWithJobs;
    for (const auto& job : m_rows.empty() ? std::span<const Fields>() : jobs) {
        if (const auto state = job.raw("JobState");
            state == "RUNNING" || state == "SUSPENDED" || state == "COMPLETING") {
            const auto names = expandHosts(job.text("NodeList")).value_or(Words());
            nodesWithJobs.insert(names.begin(), names.end());
        }
    }
    std::erase_if(m_rows, [&](const Row& row) { return !nodesWithJobs.contains(row.front().second); });

    const auto removedCount = m_rows.size();
    for (const auto& node : nodes)
        m_rows.emplace_back(node.items.begin(), node.items.end());
    for (const auto& row : std::span(m_rows).first(removedCount))
        nodes.push_back({{row.begin(), row.end()}});
}

} // namespace toroid
