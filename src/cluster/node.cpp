// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/node.h"

#include "slurmtext/host_list.h"

#include <algorithm>

namespace toroid {

NodeState nodeState(const NodeStatus& status, bool busy)
{
    if (status.future)
        return NodeState::Future;
    if (status.invalid)
        return NodeState::Invalid;
    if (status.down)
        return NodeState::Down;
    if (status.drain)
        return busy ? NodeState::Draining : NodeState::Drained;
    if (status.fail)
        return busy ? NodeState::Failing : NodeState::Fail;
    return busy ? NodeState::Allocated : NodeState::Idle;
}

std::string_view nameOf(NodeState state)
{
    constexpr std::array names{"idle",  "allocated", "draining", "drained", "down", "future", "mixed",
                               "inval", "reserved",  "maint",    "error",   "fail", "failing"};
    return names[static_cast<std::size_t>(state)];
}

std::string_view shortNameOf(NodeState state)
{
    constexpr std::array names{"idle",  "alloc", "drng",  "drain", "down", "futr", "mix",
                               "inval", "resv",  "maint", "err",   "fail", "failg"};
    return names[static_cast<std::size_t>(state)];
}

bool isGpu(std::string_view gresName)
{
    return gresName.substr(0, gresName.find(':')) == "gpu";
}

bool isSharedGres(std::string_view gresName)
{
    const auto kind = gresName.substr(0, gresName.find(':'));
    return kind == "shard" || kind == "mps";
}

Counts NodeConfig::gresOfWholeNode() const
{
    auto whole = gres;
    std::erase_if(whole.items, [this](const Count& item) {
        return contains(unconsumedGres, item.name) || (!gpuDevices.empty() && isSharedGres(item.name));
    });
    return whole;
}

bool NodeConfig::hasBoundGpus() const
{
    return std::ranges::any_of(gpuDevices, [](const GpuDevice& device) { return !device.sockets.empty(); });
}

bool NodeConfig::hasSameInteriorAs(const NodeConfig& other) const
{
    return unconsumedGres == other.unconsumedGres && gpuDevices == other.gpuDevices
           && specialisedCores == other.specialisedCores && specialisedMemoryMb == other.specialisedMemoryMb;
}

NodeTable::NodeTable(std::vector<NodeConfig> nodes, int coordinateDigits)
    : m_nodes(std::move(nodes))
    , m_coordinateDigits(coordinateDigits)
{
    const auto byName = [this](const NodeConfig& left, const NodeConfig& right) {
        return precedes(left.name, right.name);
    };
    if (!std::ranges::is_sorted(m_nodes, byName))
        std::ranges::sort(m_nodes, byName);
    for (int node = 0; node < count(); ++node) {
        for (const auto& feature : m_nodes[node].features)
            m_nodesByFeature[feature].insert(node);
        if (node > 0 && HostName(m_nodes[node].name).follows(HostName(m_nodes[node - 1].name), 1))
            m_successors.insert(node);
    }
}

bool NodeTable::precedes(std::string_view left, std::string_view right) const
{
    return m_coordinateDigits > 0 ? left < right : hostPrecedes(left, right);
}

std::optional<int> NodeTable::find(std::string_view name) const
{
    const auto found =
        std::ranges::partition_point(m_nodes, [&](const auto& node) { return precedes(node.name, name); });
    if (found == m_nodes.end() || found->name != name)
        return std::nullopt;
    return static_cast<int>(found - m_nodes.begin());
}

const Bitset* NodeTable::withFeature(std::string_view feature) const
{
    const auto found = m_nodesByFeature.find(feature);
    return found == m_nodesByFeature.end() ? nullptr : &found->second;
}

Result<Bitset> NodeTable::parse(std::string_view hostList) const
{
    if (equalsIgnoringCase(hostList, "ALL") && !find(hostList))
        return Bitset::filled(count());
    Bitset nodes;
    for (const auto& name : TRY(expandHosts(hostList))) {
        const auto node = find(name);
        if (!node)
            return fail("there is no node {}", excerpt(name));
        nodes.insert(*node);
    }
    return nodes;
}

std::string NodeTable::format(const Bitset& nodes) const
{
    if (m_coordinateDigits > 0) {
        Words names;
        for (const int node : nodes& Bitset::filled(count()))
            names.push_back(m_nodes[node].name);
        return foldHostBoxes(names, m_coordinateDigits);
    }

    HostListWriter writer;
    nodes.forEachRange([&](int first, int end) {
        while (first < std::min(end, count())) {
            const int rangeEnd = std::min(m_successors.nextAbsent(first + 1), end);
            writer.addRange(HostName(m_nodes[first].name), HostName(m_nodes[rangeEnd - 1].name));
            first = rangeEnd;
        }
    });
    return writer.finish();
}

Bitset NodeTable::renumbered(const Bitset& nodes, const NodeTable& oldTable) const
{
    Bitset result;
    for (const int node : nodes& Bitset::filled(oldTable.count())) {
        if (const auto newIndex = find(oldTable[node].name))
            result.insert(*newIndex);
    }
    return result;
}

} // namespace toroid
