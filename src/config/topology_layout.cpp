// SPDX-License-Identifier: GPL-3.0-only
#include "config/topology_layout.h"

#include "config/topology_conf.h"
#include "slurmtext/host_list.h"

namespace toroid {
namespace {

constexpr const char* linkSpeedKey = "LinkSpeed";

/// Turns the layout's switches into the lines that topology.conf would have for them.
class SwitchLines {
public:
    SwitchLines(const LayoutFile& file, const NodeTable& nodes, Diagnostics& diagnostics)
        : m_file(file)
        , m_nodes(nodes)
        , m_diagnostics(diagnostics)
    {
    }

    [[nodiscard]] std::vector<ConfigLine> lines() const
    {
        std::vector<ConfigLine> switchLines;
        for (const int entity : depthFirst(m_file.layout.entities(), m_file.layout.roots())) {
            if (isSwitchWithNodes(entity))
                switchLines.push_back(lineOf(entity));
        }
        return switchLines;
    }

private:
    [[nodiscard]] const std::vector<int>& childrenOf(int entity) const
    {
        return m_file.layout.entities()[entity].children;
    }

    /// An entity of Type=Node counts as a node even if slurm.conf doesn't define it, so that readTopologyConf() warns
    /// of it.
    [[nodiscard]] bool isNode(int entity) const
    {
        return !m_file.hasType(entity, "Switch")
               && (m_file.hasType(entity, "Node") || m_nodes.find(m_file.nameOf(entity)));
    }

    [[nodiscard]] bool isSwitchWithNodes(int entity) const
    {
        return m_file.hasType(entity, "Switch")
               && !m_file.nearestEntities(childrenOf(entity), [this](int below) { return isNode(below); }).empty();
    }

    [[nodiscard]] ConfigLine lineOf(int entity) const
    {
        Words nodes;
        Words switches;
        const auto isNodeOrSwitch = [this](int below) { return isNode(below) || isSwitchWithNodes(below); };
        for (const int part : m_file.nearestEntities(childrenOf(entity), isNodeOrSwitch))
            (isNode(part) ? nodes : switches).push_back(m_file.nameOf(part));

        ConfigLine line{m_file.lines[entity].where, {{"SwitchName", m_file.nameOf(entity)}}};
        if (!nodes.empty() && !switches.empty())
            m_diagnostics.error(
                line.where, fmt::format("switch {} encloses both switches and the nodes {}; give those nodes a leaf "
                                        "switch of their own",
                                        excerpt(m_file.nameOf(entity)), excerpt(foldHosts(nodes))));
        line.settings.push_back(nodes.empty() ? Setting{"Switches", foldHosts(switches)}
                                              : Setting{"Nodes", foldHosts(nodes)});
        const auto key = m_file.layout.findKey(linkSpeedKey);
        if (const auto* speed = key ? m_file.layout.get(entity, *key) : nullptr)
            line.settings.push_back({linkSpeedKey, formatValue(*speed)});
        return line;
    }

    const LayoutFile& m_file;
    const NodeTable& m_nodes;
    Diagnostics& m_diagnostics;
};

} // namespace

void readTopologyLayout(const LayoutFile& file, ClusterConfig& config, Diagnostics& diagnostics)
{
    const auto lines = SwitchLines(file, config.nodes, diagnostics).lines();
    if (lines.empty()) {
        diagnostics.warning(file.where,
                            "no switch encloses a node, so jobs are placed without regard to switches; give "
                            "the switches Type=Switch");
        return;
    }
    config.switches = readTopologyConf(file.where, lines, config.nodes, diagnostics);
    markReadOnlyKeys(config, file.layout.name(),
                     [](const std::string& key) { return equalsIgnoringCase(key, linkSpeedKey); });
}

} // namespace toroid
