// SPDX-License-Identifier: GPL-3.0-only
#include "config/partition_lines.h"

#include "config/known_keys.h"
#include "config/node_lines.h"
#include "config/partition_settings.h"

#include <algorithm>

namespace toroid {
namespace {

class PartitionReader {
public:
    PartitionReader(ClusterConfig& config, Diagnostics& diagnostics)
        : m_config(config)
        , m_diagnostics(diagnostics)
    {
    }

    Result<> readNodeSet(const ConfigLine& line)
    {
        const auto& name = line.settings.front().value;
        TRY(checkNameHasNoEquals(line.settings.front()));
        if (m_config.nodes.find(name))
            return fail("node set {} has the name of a node; rename it", name);
        // The set is defined despite any error, so that the partitions that name it cause no further errors.
        auto& nodes = m_nodeSets[name];
        for (const auto& setting : line.settingsAfterFirst()) {
            if (setting.is("Nodes"))
                nodes |= TRY(withErrorContext("node set " + excerpt(name), parseNodes(m_config.nodes, setting.value)));
            else if (!setting.is("Feature"))
                reportUnreadKey(KeyPlace::NodeSet, line.where, setting.key, m_diagnostics);
            else if (const auto* withFeature = m_config.nodes.withFeature(setting.value))
                nodes |= *withFeature;
            else
                m_diagnostics.warning(line.where, fmt::format("no node has the feature {}; add it to a node's Features",
                                                              excerpt(setting.value)));
        }
        return {};
    }

    Result<> readPartition(const ConfigLine& line)
    {
        TRY(checkNameHasNoEquals(line.settings.front()));
        auto settings = m_defaults;
        for (const auto& setting : line.settingsAfterFirst())
            reportReadResult(KeyPlace::Partition, line.where, setting.key, readPartitionSetting(setting, settings),
                             m_diagnostics);
        const auto& name = line.settings.front().value;
        if (equalsIgnoringCase(name, "DEFAULT")) {
            m_defaults = settings;
            return {};
        }
        if (name.empty())
            return fail("PartitionName= gives no name");
        if (std::ranges::count(m_config.partitions, name, &Partition::name) > 0)
            return fail("partition {} is defined twice; merge the two lines", name);

        const auto nodes = withErrorContext("partition " + name, parseNodesAndNodeSets(settings.nodes.value_or("")));
        m_diagnostics.reportIfFailed(line.where, nodes);
        settings.nodes.reset();
        const auto earlierDefault = std::ranges::find_if(m_config.partitions, &Partition::isDefault);
        if (settings.isDefault.value_or(false) && earlierDefault != m_config.partitions.end())
            m_diagnostics.warning(line.where,
                                  fmt::format("{} replaces {} as the default partition; keep one Default=YES", name,
                                              earlierDefault->name));
        putPartition(m_config.partitions,
                     TRY(settings.appliedTo({.name = name, .nodes = nodes.value_or(Bitset())}, m_config.nodes)));
        m_lines.push_back(line.where);
        return {};
    }

    [[nodiscard]] const std::vector<Location>& lines() const { return m_lines; }

private:
    /// Parses a host list that may also name node sets.
    [[nodiscard]] Result<Bitset> parseNodesAndNodeSets(std::string_view list) const
    {
        Bitset nodes;
        Words hosts;
        for (const auto& item : listItems(list)) {
            if (const auto set = m_nodeSets.find(item); set != m_nodeSets.end())
                nodes |= set->second;
            else
                hosts.push_back(item);
        }
        auto hostNodes = parseNodes(m_config.nodes, joined(hosts, ","));
        if (hostNodes)
            return nodes |= *hostNodes;

        Words setNames;
        for (const auto& [name, members] : m_nodeSets)
            setNames.push_back(name);
        for (const auto& host : hosts) {
            if (const auto hint = didYouMean(host, setNames); !hint.empty() && !m_config.nodes.parse(host))
                return fail("there is no node or node set {}{}", excerpt(host), hint);
        }
        return hostNodes;
    }

    ClusterConfig& m_config;
    Diagnostics& m_diagnostics;
    PartitionSettings m_defaults;
    std::map<std::string, Bitset> m_nodeSets;
    std::vector<Location> m_lines;
};

} // namespace

std::vector<Location> readPartitionLines(const std::vector<ConfigLine>& lines, ClusterConfig& config,
                                         Diagnostics& diagnostics)
{
    PartitionReader reader(config, diagnostics);
    for (const auto& line : lines) {
        if (line.beginsWith("NodeSet"))
            diagnostics.reportIfFailed(line.where, reader.readNodeSet(line));
    }
    for (const auto& line : lines) {
        if (line.beginsWith("PartitionName"))
            diagnostics.reportIfFailed(line.where, reader.readPartition(line));
    }
    return reader.lines();
}

} // namespace toroid
