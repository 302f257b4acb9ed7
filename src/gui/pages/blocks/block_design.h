// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_config.h"

#include <memory>

namespace toroid {

/// The blocks of a bluegene.conf while they are being designed. The designer keeps a copy for each undo step.
class BlockDesign {
public:
    /// One `MPs=` line of bluegene.conf.
    struct Line {
        Bitset midplanes;
        Connections connections = Footprint().connections;
        /// The sizes of a split midplane's small blocks, in ascending order. It is empty if the midplane isn't split.
        std::vector<int> smallBlockSizes;
        Images images;

        bool operator==(const Line&) const = default;
    };

    /// Starts from the blocks that the configuration defines.
    explicit BlockDesign(std::shared_ptr<const ClusterConfig> config);

    LayoutMode layout = LayoutMode::Static;
    std::vector<Line> lines;

    [[nodiscard]] const ClusterConfig& config() const { return *m_config; }
    [[nodiscard]] Footprint footprintOf(const Line& line) const;
    /// Returns the midplanes and cables that more than one line needs.
    [[nodiscard]] Footprint conflicts() const;
    /// Returns the ways to split a midplane that its I/O nodes allow. The first is empty, which means no split.
    [[nodiscard]] std::vector<std::vector<int>> splits() const;

    [[nodiscard]] std::string textOf(const Line& line) const;
    /// Returns the configuration's files with this design written into bluegene.conf. Its other lines are unchanged.
    [[nodiscard]] std::vector<ConfigFile> files() const;
    /// Returns an empty file if none of `files` is a bluegene.conf.
    [[nodiscard]] static const ConfigFile& blueGeneConfIn(const std::vector<ConfigFile>& files);

    bool operator==(const BlockDesign&) const = default;

private:
    std::shared_ptr<const ClusterConfig> m_config;
};

} // namespace toroid
