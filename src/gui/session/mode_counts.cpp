// SPDX-License-Identifier: GPL-3.0-only
#include "gui/session/mode_counts.h"

#include "gui/session/wording.h"
#include "hardware/features/mode_balance.h"

#include <algorithm>
#include <set>

namespace toroid {

std::vector<ModeGroup> offeredModes(const ClusterConfig& config)
{
    auto groups = config.modes.groups;
    for (auto& group : groups)
        std::erase_if(group.modes, [&](const auto& mode) { return config.nodes.withFeature(mode) == nullptr; });
    return groups;
}

Words staticFeatures(const ClusterConfig& config)
{
    std::set<std::string> features;
    for (const auto& node : config.nodes.list())
        features.insert(node.features.begin(), node.features.end());
    std::erase_if(features, [&](const std::string& feature) { return config.modes.groupOf(feature) != nullptr; });
    return {features.begin(), features.end()};
}

std::vector<FeatureGroup> FeatureGroup::allOf(const ClusterState& state)
{
    std::vector<FeatureGroup> groups;
    auto nodesWithoutModes = Bitset::filled(state.config->nodes.count());
    for (const auto& [members, modes] : nodesByModes(state)) {
        groups.push_back({members, true, modes});
        nodesWithoutModes -= members;
    }
    std::map<Words, Bitset> nodesByFeatures;
    for (const int node : nodesWithoutModes) {
        auto sortedFeatures = state.config->nodes[node].features;
        std::ranges::sort(sortedFeatures);
        nodesByFeatures[std::move(sortedFeatures)].insert(node);
    }
    for (const auto& [sortedFeatures, members] : nodesByFeatures)
        groups.push_back({members, false, sortedFeatures});
    return groups;
}

QString FeatureGroup::nameOfModes(const Words& modes)
{
    return modes.empty() ? tr("No mode active") : Wording::list(modes);
}

QString FeatureGroup::name() const
{
    if (hasModes)
        return nameOfModes(features);
    return features.empty() ? tr("No features") : Wording::list(features);
}

} // namespace toroid
