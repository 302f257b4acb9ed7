// SPDX-License-Identifier: GPL-3.0-only
#include "gui/inspector/node_topology_source.h"

#include "hardware/hwloc/hwloc_reader.h"

#include <algorithm>

namespace toroid {
namespace {

constexpr std::int64_t maxCoresDrawn = 4096;

const ConfigFile* hwlocFileOf(int node, const ClusterConfig& config)
{
    for (const auto& [nodes, path] : config.hwlocFiles) {
        const auto file = std::ranges::find(config.files, path, &ConfigFile::path);
        if (nodes.contains(node) && file != config.files.end())
            return &*file;
    }
    return nullptr;
}

std::string modeOf(const ModeGroup& group, const Words& modes)
{
    const auto mode = std::ranges::find_first_of(modes, group.modes);
    return mode != modes.end() ? *mode : std::string();
}

bool haveSameMemoryLayout(const NodeTopology& left, const NodeTopology& right)
{
    const auto leftCounts = left.counts();
    const auto rightCounts = right.counts();
    return leftCounts.numaNodes == rightCounts.numaNodes && leftCounts.mcdramNodes == rightCounts.mcdramNodes
           && mcdramModeOf(leftCounts.hbmBytes, leftCounts.memorySideCacheBytes)
                  == mcdramModeOf(rightCounts.hbmBytes, rightCounts.memorySideCacheBytes);
}

} // namespace

std::optional<NodeTopologySource> NodeTopologySource::of(int node, const ClusterState& state)
{
    const auto& nodeConfig = state.config->nodes[node];
    const bool isDescribed = nodeConfig.cpus > 1 || hwlocFileOf(node, *state.config) != nullptr;
    if (!state.config->traits().allocatesWithinNodes || !isDescribed
        || std::int64_t{nodeConfig.sockets} * nodeConfig.coresPerSocket > maxCoresDrawn)
        return std::nullopt;
    return NodeTopologySource{state.config, node, state.activity.modesOf(node)};
}

NodeTopology NodeTopologySource::topology() const
{
    const auto* file = hwlocFileOf(node, *config);
    auto fromFile = file != nullptr ? readTopologyXml(file->text, file->path) : Result<NodeTopology>(fail("no file"));
    const auto& knl = config->modes;
    const auto hbm = knl.hbmBytes(modes);
    if (!hbm)
        return fromFile ? std::move(*fromFile) : topologyOf(config->nodes[node], {}, 0, 0);

    const auto& mcdramGroup = knl.groups[0];
    const auto& numaGroup = knl.groups[1];
    const auto numa = modeOf(numaGroup, modes);
    auto topology = topologyOf(config->nodes[node], numa, *hbm / bytesPerMb, knl.mcdramMb - *hbm / bytesPerMb);
    if (fromFile && haveSameMemoryLayout(*fromFile, topology))
        topology = std::move(*fromFile);
    // Several KNL modes have the same topology, so take the mode from the cluster's state.
    constexpr auto source = KnlMode::Source::Configuration;
    topology.knl = {{modeOf(mcdramGroup, modes), source}, {numa, source}, knl.mcdramMb};
    return topology;
}

} // namespace toroid
