// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/features/feature_cells.h"

#include "gui/kit/node_condition.h"
#include "gui/session/wording.h"

namespace toroid {

QStringList FeatureCells::states(const Bitset& nodes, const ClusterState& state)
{
    QStringList texts;
    if (nodes.count() == 1) {
        texts = {NodeCondition::of(*nodes.begin(), state).name(), NodeCondition::bootSummary(*nodes.begin(), state)};
        texts.removeAll(QString());
        return texts;
    }
    std::map<NodeCondition, int> counts;
    for (const int node : nodes)
        ++counts[NodeCondition::of(node, state)];
    std::vector<std::pair<NodeCondition, int>> sortedCounts(counts.begin(), counts.end());
    std::ranges::stable_sort(sortedCounts, std::greater(), [](const auto& entry) { return entry.second; });
    for (const auto& [condition, count] : sortedCounts)
        texts.append(tr("%1 %2").arg(condition.name(), Wording::number(count)));

    int nodesToReboot = 0;
    for (const auto& request : state.activity.requests)
        nodesToReboot += (request.nodes & nodes).count();
    if (nodesToReboot > 0)
        texts.append(tr("Waiting to reboot %1").arg(Wording::number(nodesToReboot)));
    return texts;
}

QString FeatureCells::hbm(const Bitset& nodes, const std::vector<std::int64_t>& bytesInUseByNode,
                          const ClusterState& state)
{
    const auto readyNodes = nodes - state.activity.booting();
    std::int64_t total = 0;
    for (const auto& entry : state.activity.modes)
        total += state.config->modes.hbmBytes(entry.modes).value_or(0) * (entry.nodes & readyNodes).count();
    std::int64_t used = 0;
    for (const int node : readyNodes)
        used += bytesInUseByNode[node];
    return total > 0 ? Wording::hbm(used, total) : QString();
}

QString FeatureCells::hosts(const Bitset& nodes, const ClusterState& state)
{
    constexpr qsizetype maxLength = 200;
    const auto text = toQString(state.config->nodes.format(nodes));
    return text.size() > maxLength ? text.first(maxLength) + u'…' : text;
}

} // namespace toroid
