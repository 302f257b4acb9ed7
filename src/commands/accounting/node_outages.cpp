// SPDX-License-Identifier: GPL-3.0-only
#include "commands/accounting/node_outages.h"

#include <map>

namespace toroid {

Result<std::vector<NodeOutage>> readNodeOutages(Controller& cluster)
{
    std::vector<NodeOutage> outages;
    std::map<std::string, std::size_t> open;
    const auto update = [&](const ClusterState& state) {
        auto ended = std::exchange(open, {});
        for (const int node : state.index.unavailable) {
            const auto& status = state.statusOf(node);
            const auto& config = state.config->nodes[node];
            if (const auto same = ended.find(config.name);
                same != ended.end() && outages[same->second].status == status) {
                open.insert(ended.extract(same));
            } else if (!status.future) {
                open.emplace(config.name, outages.size());
                outages.push_back({config, status, state.now});
            }
        }
        for (const auto& entry : ended)
            outages[entry.second].until = state.now;
    };
    // The callback gets the state before its event, so it sees the effect of a change one event later.
    bool hasChanged = true;
    TRY(cluster.readJournal([&](const Event& event, const ClusterState& before) {
        if (hasChanged && before.config)
            update(before);
        hasChanged = std::holds_alternative<NodesChanged>(event.fact) || std::holds_alternative<Configured>(event.fact);
    }));
    if (hasChanged)
        update(cluster.state());
    return outages;
}

} // namespace toroid
