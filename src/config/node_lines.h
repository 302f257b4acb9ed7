// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/config_lines.h"

#include <unordered_map>

namespace toroid {

/// Gathers the `NodeName=` and `DownNodes=` lines of slurm.conf.
class NodeLines {
public:
    explicit NodeLines(Diagnostics& diagnostics)
        : m_diagnostics(diagnostics)
    {
    }

    Result<> readNodes(const ConfigLine& line);
    Result<> readDownNodes(const ConfigLine& line);

    /// Fills in the nodes and their first states. With `config.torus` set, the names also give its shape.
    void finish(const Location& file, ClusterConfig& config);

private:
    struct Description {
        std::optional<int> cpus;
        std::optional<int> sockets;
        int boards = 1;
        NodeConfig node;
        NodeStatus status;
    };

    struct StatusLine {
        Location where;
        std::string nodes;
        NodeStatus status;
    };

    static Result<bool> readSetting(const Setting& setting, Description& description);
    static Result<NodeConfig> resolved(const Description& description);
    void shapeTorus(TorusConfig& torus);

    Diagnostics& m_diagnostics;
    Description m_defaults;
    std::vector<NodeConfig> m_nodes;
    std::vector<Location> m_lines;
    std::unordered_map<std::string, std::size_t> m_lineOfNode;
    std::vector<StatusLine> m_statusLines;
};

} // namespace toroid
