// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/config_lines.h"

#include <unordered_map>

namespace toroid {

/// Collects the `NodeName=` and `DownNodes=` lines of slurm.conf.
class NodeLines {
public:
    NodeLines(Words gresTypes, Diagnostics& diagnostics)
        : m_gresTypes(std::move(gresTypes))
        , m_diagnostics(diagnostics)
    {
    }

    Result<> readNodes(const ConfigLine& line);
    Result<> readDownNodes(const ConfigLine& line);

    /// Fills in the nodes and their initial states. On a BlueGene, the nodes' names also give the torus's shape.
    void finish(const Location& file, ClusterConfig& config);

private:
    /// The settings of a NodeName line, on top of those from `NodeName=DEFAULT`.
    struct NodeSettings {
        std::optional<int> cpus;
        std::optional<int> sockets;
        int boards = 1;
        int coreSpecCount = 0;
        Bitset cpuSpecList;
        NodeConfig node;
        NodeStatus status;
    };

    struct StatusLine {
        Location where;
        std::string nodes;
        NodeStatus status;
    };

    static Result<bool> readSetting(const Setting& setting, NodeSettings& nodeSettings);
    Result<NodeConfig> nodeFrom(const Location& where, const NodeSettings& nodeSettings);
    Result<> specialise(const Location& where, const NodeSettings& nodeSettings, NodeConfig& node);
    Counts gresOfKnownTypes(const Location& where, const Counts& gres);
    [[nodiscard]] const Location& lineOf(const std::string& node) const { return m_lines[m_lineIndexByNode.at(node)]; }
    void deriveTorusShape(TorusConfig& torus);

    Words m_gresTypes;
    Diagnostics& m_diagnostics;
    NodeSettings m_defaults;
    std::vector<NodeConfig> m_nodes;
    std::vector<Location> m_lines;
    std::unordered_map<std::string, std::size_t> m_lineIndexByNode;
    std::vector<StatusLine> m_statusLines;
};

/// Whether `State=FUTURE` is accepted.
enum class FutureState : std::uint8_t { Allowed, Refused };

/// Reads `State=` or `Reason=` of a node or a front end. Returns false for any other key.
Result<bool> readStatusSetting(const Setting& setting, NodeStatus& status, FutureState future = FutureState::Allowed);

/// Parses numbers of CPUs or cores, such as `0-3,8`.
Result<Bitset> parseCpuNumbers(std::string_view ranges);

/// Calls NodeTable::parse(), and adds a suggestion to its error.
Result<Bitset> parseNodes(const NodeTable& nodes, std::string_view hostList);

/// Returns the listed hosts that are nodes, and warns of the others, because Slurm allows unknown hosts in gres.conf
/// and topology.conf.
Result<Bitset> parseNodesSkippingUnknown(const NodeTable& nodes, const Location& where, std::string_view hostList,
                                         Diagnostics& diagnostics);

} // namespace toroid
