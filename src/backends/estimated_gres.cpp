// SPDX-License-Identifier: GPL-3.0-only
#include "backends/estimated_gres.h"

#include "slurmtext/resource_values.h"
#include "slurmtext/units.h"

namespace toroid {

Counts estimateGresOnNode(const NodeConfig& node, const JobSize& size, const Counts& used)
{
    Counts jobGres;
    for (const auto& [requestedName, total] : size.gres.items) {
        auto stillNeeded = dividedRoundingUp(total, size.nodes);
        for (const auto& [name, amount] : node.gres.items) {
            const bool matches =
                (name == requestedName || gresKind(name) == requestedName) && !contains(node.unconsumedGres, name);
            const auto part =
                matches ? std::clamp<std::int64_t>(amount - used[name] - jobGres[name], 0, stillNeeded) : 0;
            jobGres.add(name, part);
            stillNeeded -= part;
        }
    }
    return jobGres;
}

} // namespace toroid
