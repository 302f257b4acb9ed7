// SPDX-License-Identifier: GPL-3.0-only
#include "config/added_nodes.h"

#include "slurmtext/host_list.h"

namespace toroid {
namespace {

/// Converts sets of the old nodes to the new numbers. A set that has the model gains its copies.
struct NodeSetUpdate {
    const NodeTable& oldNodes;
    const NodeTable& newNodes;
    int model = 0;
    Bitset copies;

    void operator()(Bitset& nodes) const
    {
        nodes = newNodes.renumbered(nodes, oldNodes) | (nodes.contains(model) ? copies : Bitset());
    }

    void inEach(auto& objects) const
    {
        for (auto& object : objects)
            (*this)(object.nodes);
    }
};

Result<> checkNodeCanBeCopied(int model, int count, const ClusterConfig& config)
{
    if (config.torus)
        return fail("a torus has a fixed shape; give a whole configuration with more midplanes");
    if (count > maxHosts - config.nodes.count())
        return fail("a cluster may have {} nodes at most", maxHosts);
    for (const auto& topology : config.topologies) {
        if (std::ranges::any_of(topology.domains,
                                [&](const Domain& domain) { return domain.members().contains(model); }))
            return fail("{} is in a block, ring or torus of fixed size; give a whole configuration with more of those",
                        config.nodes[model].name);
    }
    return {};
}

void updateNodeSets(ClusterConfig& config, const NodeSetUpdate& update)
{
    for (auto& initial : config.initialStatuses)
        initial.nodes = update.newNodes.renumbered(initial.nodes, update.oldNodes);
    update.inEach(config.partitions);
    update.inEach(config.switches);
    update.inEach(config.hwlocFiles);
    update.inEach(config.adapters);
    for (auto& topology : config.topologies) {
        update.inEach(topology.switches);
        for (auto& domain : topology.domains) {
            for (int& node : domain.nodes)
                node = node == Bitset::none ? node : update.newNodes.find(update.oldNodes[node].name).value_or(node);
        }
    }
    auto& modes = config.modes;
    update.inEach(modes.initial);
    update.inEach(modes.suspendRules);
    update.inEach(modes.programs.helpers);
    for (auto* nodes : {&modes.nodesLosingCoresInSnc4, &modes.unbootable, &modes.neverSuspended})
        update(*nodes);
}

} // namespace

Result<> addNodesLike(std::string_view nodeAndCount, ClusterConfig& config)
{
    const auto colon = nodeAndCount.rfind(':');
    if (colon == std::string_view::npos)
        return fail("'{}' is not NODE:COUNT", excerpt(nodeAndCount));
    const auto model = config.nodes.find(nodeAndCount.substr(0, colon));
    if (!model)
        return fail("there is no node {}; name one that the new nodes are to be like",
                    excerpt(nodeAndCount.substr(0, colon)));
    const int count = TRY(parseCount(nodeAndCount.substr(colon + 1)));
    TRY(checkNodeCanBeCopied(*model, count, config));

    auto list = config.nodes.list();
    auto copy = list[*model];
    for (int number = 1; std::ssize(list) < config.nodes.count() + count; ++number) {
        copy.name = fmt::format("{}-new{}", config.nodes[*model].name, number);
        if (!config.nodes.find(copy.name))
            list.push_back(copy);
    }
    const auto oldNodes = std::exchange(config.nodes, NodeTable(std::move(list)));
    const auto copies =
        Bitset::filled(config.nodes.count()) - config.nodes.renumbered(Bitset::filled(oldNodes.count()), oldNodes);
    updateNodeSets(config, {oldNodes, config.nodes, *model, copies});
    return {};
}

} // namespace toroid
