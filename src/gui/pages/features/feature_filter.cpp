// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/features/feature_filter.h"

#include "gui/kit/node_condition.h"
#include "gui/session/wording.h"

namespace toroid {
namespace {

bool nodeMatchesWord(int node, const QString& word, const ClusterState& state)
{
    if (const auto feature = word.toStdString(); state.config->nodes.withFeature(feature) != nullptr)
        return contains(state.activeFeaturesOf(node), feature);
    return toQString(state.config->nodes[node].name).contains(word, Qt::CaseInsensitive)
           || NodeCondition::of(node, state).name().contains(word, Qt::CaseInsensitive)
           || NodeCondition::bootSummary(node, state).contains(word, Qt::CaseInsensitive);
}

/// Returns the nodes that match the word, which may also be a host list.
Bitset nodesMatching(const Bitset& nodes, const QString& word, const ClusterState& state)
{
    if (word.contains(u'['))
        return nodes & state.config->nodes.parse(word.toStdString()).value_or(Bitset());
    Bitset matchingNodes;
    for (const int node : nodes) {
        if (nodeMatchesWord(node, word, state))
            matchingNodes.insert(node);
    }
    return matchingNodes;
}

} // namespace

Bitset FeatureFilter::matchingNodes(const ClusterState& state) const
{
    auto matches = Bitset::filled(state.config->nodes.count());
    if (scope == Scope::Changing) {
        auto changingNodes = state.activity.booting();
        for (const auto& request : state.activity.requests)
            changingNodes |= request.nodes;
        matches &= changingNodes;
    } else if (scope == Scope::PoweredDown) {
        matches &= state.activity.poweredDown;
    }
    if (nodes)
        matches &= *nodes;
    for (const auto& word : words)
        matches = nodesMatching(matches, word, state);
    return matches;
}

} // namespace toroid
