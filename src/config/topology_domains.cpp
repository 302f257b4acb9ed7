// SPDX-License-Identifier: GPL-3.0-only
#include "config/topology_domains.h"

#include "config/node_lines.h"
#include "slurmtext/host_list.h"

#include <algorithm>
#include <bit>

namespace toroid {
namespace {

Result<> readBlockLine(const ConfigLine& line, Topology& topology, const NodeTable& nodes)
{
    const auto& first = line.settings.front();
    if (first.is("BlockSizes")) {
        for (const auto& size : listItems(first.value))
            topology.blockSizes.push_back(TRY(within(first.key, parseCount(size, 1))));
        return {};
    }
    if (!first.is("BlockName"))
        return fail("expected BlockName=NAME or BlockSizes=, found {}; topology/block has no switches",
                    excerpt(first.key));
    TRY(checkName(first));
    Domain block{.name = first.value};
    for (const auto& setting : std::span(line.settings).subspan(1)) {
        if (!setting.is("Nodes"))
            return fail("BlockName takes Nodes, not {}", excerpt(setting.key));
        block.nodes = TRY(orderedNodes(setting.value, nodes));
    }
    return addDomain(topology, std::move(block), nodes);
}

} // namespace

Result<std::vector<int>> orderedNodes(std::string_view hostList, const NodeTable& nodes)
{
    const auto all = TRY(parseNodes(nodes, hostList));
    std::vector<int> ordered;
    for (const auto& name : TRY(expandHosts(hostList))) {
        const auto node = nodes.find(name);
        if (!node) // The list was ALL.
            return std::vector(all.begin(), all.end());
        ordered.push_back(*node);
    }
    return ordered;
}

Result<> addDomain(Topology& topology, Domain domain, const NodeTable& nodes)
{
    const auto kind = wordFor(topologyKinds, topology.kind);
    if (domain.name.empty() || std::ranges::count(topology.domains, domain.name, &Domain::name) > 0)
        return fail("{} '{}' needs a name of its own", kind, excerpt(domain.name));
    const auto members = domain.members();
    if (members.count() + std::ranges::count(domain.nodes, Bitset::none) != std::ssize(domain.nodes))
        return fail("{} {} has a node twice; list each once", kind, excerpt(domain.name));
    for (const auto& other : topology.domains) {
        if (const auto shared = other.members() & members; !shared.empty())
            return fail("{} is in both {} and {}; keep each node in one", excerpt(nodes.format(shared)),
                        excerpt(other.name), excerpt(domain.name));
    }
    topology.domains.push_back(std::move(domain));
    return {};
}

Result<> resolveBlockSizes(Topology& topology)
{
    auto& sizes = topology.blockSizes;
    if (topology.domains.empty())
        return fail("no block is defined; add one with its nodes");
    if (sizes.empty()) {
        std::int64_t smallest = maxHosts;
        for (const auto& block : topology.domains)
            smallest = block.nodes.empty() ? smallest : std::min(smallest, std::ssize(block.nodes));
        for (std::int64_t blocks = 1; blocks <= std::ssize(topology.domains) && blocks * smallest <= maxHosts;
             blocks *= 2)
            sizes.push_back(static_cast<int>(blocks * smallest));
    }
    for (std::size_t index = 1; index < sizes.size(); ++index) {
        const auto factor = static_cast<unsigned>(sizes[index] / sizes[index - 1]);
        if (sizes[index] % sizes[index - 1] != 0 || factor < 2 || !std::has_single_bit(factor))
            return fail("the block size {} is not {} times a power of two; write sizes such as 16, 32, 128",
                        sizes[index], sizes[index - 1]);
    }
    return {};
}

Topology readBlockLines(const Location& file, const std::vector<ConfigLine>& lines, const NodeTable& nodes,
                        Diagnostics& diagnostics)
{
    Topology topology{.name = "default", .kind = TopologyKind::Block, .isDefault = true};
    for (const auto& line : lines)
        diagnostics.accept(line.where, readBlockLine(line, topology, nodes));
    diagnostics.accept(file, resolveBlockSizes(topology));
    return topology;
}

void checkPartitionTopologies(const ClusterConfig& config, const std::vector<Location>& lines, Diagnostics& diagnostics)
{
    Words names;
    std::ranges::transform(config.topologies, std::back_inserter(names), &Topology::name);
    for (std::size_t index = 0; index < lines.size() && !diagnostics.hasErrors(); ++index) {
        const auto& partition = config.partitions[index];
        const auto* topology = config.findTopology(partition.topology);
        if (topology == nullptr && !partition.topology.empty())
            diagnostics.error(lines[index],
                              fmt::format("there is no topology {}{}", excerpt(partition.topology),
                                          didYouMean(partition.topology, names, "define it in topology.yaml")));
        if (topology == nullptr || !topology->isStrict())
            continue;
        auto outside = partition.nodes;
        for (const auto& domain : topology->domains)
            outside -= domain.members();
        if (!outside.empty())
            diagnostics.warning(
                lines[index], fmt::format("topology {} leaves out {}, which get no job of partition {}; add them to it",
                                          topology->name, excerpt(config.nodes.format(outside)), partition.name));
    }
}

} // namespace toroid
