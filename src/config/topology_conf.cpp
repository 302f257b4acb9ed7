// SPDX-License-Identifier: GPL-3.0-only
#include "config/topology_conf.h"

#include "config/known_keys.h"
#include "config/node_lines.h"
#include "slurmtext/host_list.h"

#include <algorithm>
#include <bit>

namespace toroid {
namespace {

class TopologyReader {
public:
    TopologyReader(const NodeTable& nodes, Diagnostics& diagnostics)
        : m_nodes(nodes)
        , m_diagnostics(diagnostics)
    {
    }

    Result<> readLine(const ConfigLine& line)
    {
        const auto& first = line.settings.front();
        if (!first.is("SwitchName") || first.value.empty())
            return fail("expected SwitchName=NAME, found {}; begin each line with it", excerpt(first.key));
        TRY(checkNameHasNoEquals(first));
        if (const auto [earlier, isNew] = m_indexByName.emplace(first.value, m_switches.size()); !isNew)
            return fail("switch {} is already defined at {}; remove one of the two", excerpt(first.value),
                        m_lines[earlier->second].text());
        m_lines.push_back(line.where);
        auto& newSwitch = m_switches.emplace_back(Switch{.name = first.value});

        for (const auto& setting : line.settingsAfterFirst()) {
            if (setting.is("Nodes"))
                newSwitch.nodes = TRY(parseNodesSkippingUnknown(m_nodes, line.where, setting.value, m_diagnostics));
            else if (setting.is("Switches"))
                newSwitch.switches = TRY(expandHosts(setting.value));
            else if (setting.is("LinkSpeed"))
                newSwitch.linkSpeed = TRY(withErrorContext(setting.key, parseCount(setting.value)));
            else
                reportUnreadKey(KeyPlace::Topology, line.where, setting.key, m_diagnostics);
        }
        if ((line.find("Nodes") != nullptr) == (line.find("Switches") != nullptr))
            return fail("switch {} needs either Nodes or Switches; give one of the two", excerpt(newSwitch.name));
        return {};
    }

    /// Computes levels and nodes upwards from the leaves. A switch that is never reached is on or above a cycle.
    std::vector<Switch> finish()
    {
        std::vector<std::vector<std::size_t>> parents(m_switches.size());
        std::vector<int> unreachedChildCounts(m_switches.size());
        std::vector<std::size_t> readySwitches;
        for (std::size_t switchIndex = 0; switchIndex < m_switches.size(); ++switchIndex) {
            for (const auto child : childrenOf(switchIndex)) {
                parents[child].push_back(switchIndex);
                ++unreachedChildCounts[switchIndex];
            }
            if (unreachedChildCounts[switchIndex] == 0)
                readySwitches.push_back(switchIndex);
        }
        while (!readySwitches.empty()) {
            const auto child = readySwitches.back();
            readySwitches.pop_back();
            for (const auto parent : parents[child]) {
                m_switches[parent].nodes |= m_switches[child].nodes;
                m_switches[parent].level = std::max(m_switches[parent].level, m_switches[child].level + 1);
                if (--unreachedChildCounts[parent] == 0)
                    readySwitches.push_back(parent);
            }
        }
        reportCycle(unreachedChildCounts);
        return std::move(m_switches);
    }

private:
    std::vector<std::size_t> childrenOf(std::size_t switchIndex)
    {
        std::vector<std::size_t> children;
        for (const auto& name : m_switches[switchIndex].switches) {
            const auto child = m_indexByName.find(name);
            if (child == m_indexByName.end()) {
                Words otherSwitchNames;
                std::ranges::transform(m_switches, std::back_inserter(otherSwitchNames), &Switch::name);
                std::erase(otherSwitchNames, m_switches[switchIndex].name);
                m_diagnostics.error(m_lines[switchIndex],
                                    fmt::format("there is no switch {}{}", excerpt(name),
                                                didYouMean(name, otherSwitchNames, "define it with SwitchName=")));
                break;
            }
            children.push_back(child->second);
        }
        return children;
    }

    void reportCycle(const std::vector<int>& unreachedChildCounts)
    {
        auto switchIndex = static_cast<std::size_t>(std::ranges::find_if(unreachedChildCounts, std::identity())
                                                    - unreachedChildCounts.begin());
        if (switchIndex == unreachedChildCounts.size())
            return;
        const auto isUnreached = [&](const std::string& name) {
            return m_indexByName.contains(name) && unreachedChildCounts[m_indexByName.at(name)] > 0;
        };
        for (std::vector<bool> seen(unreachedChildCounts.size()); !seen[switchIndex];) {
            seen[switchIndex] = true;
            switchIndex = m_indexByName.at(*std::ranges::find_if(m_switches[switchIndex].switches, isUnreached));
        }
        m_diagnostics.error(m_lines[switchIndex], fmt::format("switch {} is below itself; list in Switches only those "
                                                              "that are nearer to the nodes",
                                                              excerpt(m_switches[switchIndex].name)));
    }

    const NodeTable& m_nodes;
    Diagnostics& m_diagnostics;
    std::vector<Switch> m_switches;
    std::vector<Location> m_lines;
    std::map<std::string, std::size_t> m_indexByName;
};

Result<> readTopologyBlockLine(const ConfigLine& line, Topology& topology, const NodeTable& nodes,
                               Diagnostics& diagnostics)
{
    const auto& first = line.settings.front();
    if (first.is("BlockSizes")) {
        for (const auto& size : listItems(first.value))
            topology.blockSizes.push_back(TRY(withErrorContext(first.key, parseCount(size, 1))));
        return {};
    }
    if (!first.is("BlockName"))
        return fail("expected BlockName=NAME or BlockSizes=, found {}; topology/block has no switches",
                    excerpt(first.key));
    TRY(checkNameHasNoEquals(first));
    Domain block{.name = first.value};
    for (const auto& setting : line.settingsAfterFirst()) {
        if (!setting.is("Nodes"))
            return fail("BlockName takes Nodes, not {}", excerpt(setting.key));
        block.nodes = TRY(nodesOfBlock(setting.value, nodes, line.where, diagnostics));
    }
    return addDomain(topology, std::move(block), nodes);
}

} // namespace

std::vector<Switch> readTopologyConf(const Location& file, const std::vector<ConfigLine>& lines, const NodeTable& nodes,
                                     Diagnostics& diagnostics)
{
    TopologyReader reader(nodes, diagnostics);
    for (const auto& line : lines)
        diagnostics.reportIfFailed(line.where, reader.readLine(line));
    auto switches = reader.finish();

    auto unconnectedNodes = Bitset::filled(nodes.count());
    const bool hasRoot = std::ranges::any_of(switches, [&](const Switch& top) {
        return std::ranges::all_of(switches, [&](const Switch& other) { return top.nodes.containsAll(other.nodes); });
    });
    for (const auto& networkSwitch : switches)
        unconnectedNodes -= networkSwitch.nodes;
    if (!unconnectedNodes.empty())
        diagnostics.warning(file, fmt::format("no switch leads to {}; add each node to a leaf's Nodes",
                                              excerpt(nodes.format(unconnectedNodes))));
    else if (!hasRoot)
        diagnostics.advice(file, "no switch is above all the others; add one if jobs should span them");
    return switches;
}

Result<std::vector<int>> orderedNodes(std::string_view hostList, const NodeTable& nodes)
{
    const auto nodeSet = TRY(parseNodes(nodes, hostList));
    std::vector<int> ordered;
    for (const auto& name : TRY(expandHosts(hostList))) {
        const auto node = nodes.find(name);
        if (!node) // The list was ALL.
            return std::vector(nodeSet.begin(), nodeSet.end());
        ordered.push_back(*node);
    }
    return ordered;
}

Result<std::vector<int>> nodesOfBlock(std::string_view hostList, const NodeTable& nodes, const Location& where,
                                      Diagnostics& diagnostics)
{
    if (auto ordered = orderedNodes(hostList, nodes))
        return ordered;
    const auto definedNodes = TRY(parseNodesSkippingUnknown(nodes, where, hostList, diagnostics));
    return std::vector(definedNodes.begin(), definedNodes.end());
}

Result<> addDomain(Topology& topology, Domain domain, const NodeTable& nodes)
{
    const auto kind = keywordFor(topologyKinds, topology.kind);
    if (domain.name.empty() || std::ranges::count(topology.domains, domain.name, &Domain::name) > 0)
        return fail("{} '{}' needs a name of its own", kind, excerpt(domain.name));
    const auto members = domain.members();
    const auto emptyCellCount = std::ranges::count(domain.nodes, Bitset::none);
    if (members.count() + emptyCellCount != std::ssize(domain.nodes))
        return fail("{} {} has a node twice; list each once", kind, excerpt(domain.name));
    for (const auto& other : topology.domains) {
        if (const auto sharedNodes = other.members() & members; !sharedNodes.empty())
            return fail("{} is in both {} and {}; keep each node in one", excerpt(nodes.format(sharedNodes)),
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

Topology readBlockTopology(const Location& file, const std::vector<ConfigLine>& lines, const NodeTable& nodes,
                           Diagnostics& diagnostics)
{
    Topology topology{.name = "default", .kind = TopologyKind::Block, .isDefault = true};
    for (const auto& line : lines)
        diagnostics.reportIfFailed(line.where, readTopologyBlockLine(line, topology, nodes, diagnostics));
    diagnostics.reportIfFailed(file, resolveBlockSizes(topology));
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
        auto uncoveredNodes = partition.nodes;
        for (const auto& domain : topology->domains)
            uncoveredNodes -= domain.members();
        if (!uncoveredNodes.empty())
            diagnostics.warning(
                lines[index],
                fmt::format("topology {} leaves out {}, which get no job of partition {}; add them to it",
                            topology->name, excerpt(config.nodes.format(uncoveredNodes)), partition.name));
    }
}

} // namespace toroid
