// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_config.h"

#include <memory>

namespace toroid {

/// The blocks of a bluegene.conf while they are drawn. Copies are the steps of undoing.
class BlockDesign {
public:
    /// One `MPs=` line.
    struct Line {
        Bitset midplanes;
        Connections connections = Footprint().connections;
        /// For a midplane that is split: its blocks' sizes, rising.
        std::vector<int> parts;
        Images images;

        bool operator==(const Line&) const = default;
    };

    /// Starts from the blocks that the configuration defines.
    explicit BlockDesign(std::shared_ptr<const ClusterConfig> config);

    LayoutMode layout = LayoutMode::Static;
    std::vector<Line> lines;

    [[nodiscard]] const ClusterConfig& config() const { return *m_config; }
    [[nodiscard]] Footprint footprintOf(const Line& line) const;
    /// The midplanes and cables that more than one line takes.
    [[nodiscard]] Footprint clashes() const;
    /// The ways of splitting a midplane that its I/O nodes allow, beginning with not at all.
    [[nodiscard]] std::vector<std::vector<int>> splits() const;

    [[nodiscard]] std::string textOf(const Line& line) const;
    /// The configuration's files with this design in bluegene.conf, whose other lines stay as they are.
    [[nodiscard]] std::vector<ConfigFile> files() const;
    [[nodiscard]] static const ConfigFile& blueGeneConfIn(const std::vector<ConfigFile>& files);

    bool operator==(const BlockDesign&) const = default;

private:
    std::shared_ptr<const ClusterConfig> m_config;
};

} // namespace toroid
