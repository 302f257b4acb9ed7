// SPDX-License-Identifier: GPL-3.0-only
#include "config/review_bluegene.h"

#include "config/block_lines.h"

namespace toroid {
namespace {

void reviewBlueGeneSlurmConf(const ClusterConfig& config, const GeneralSettings& general, Diagnostics& diagnostics)
{
    diagnostics.warnAboutUnmodelled("InactiveLimit", "on a BlueGene, InactiveLimit makes Slurm purge jobs that have no "
                                                     "steps, though Toroid ignores it; set it to 0, or remove it");
    if (const auto plugin = general.valueOf("TopologyPlugin"); !plugin.empty() && plugin != "topology/none")
        diagnostics.warning(general.lineOf("TopologyPlugin"),
                            "TopologyPlugin is ignored, as select/bluegene places jobs on the torus; set it to "
                            "topology/none, or remove it");
    if (config.frontEnds.size() == 1)
        diagnostics.advice(
            general.lineOf("FrontendName"),
            fmt::format("no job can run while {} is down; add a second front end", excerpt(config.frontEnds.front())));
}

void reviewOverSubscribe(const Location& where, const Partition& partition, const ClusterConfig& config,
                         Diagnostics& diagnostics)
{
    Bitset splitMidplanes;
    for (const auto& block : config.blueGene().blocks) {
        if (block.footprint.isSmall())
            splitMidplanes |= block.footprint.midplanes & partition.nodes;
    }
    if (!splitMidplanes.empty() && partition.overSubscribe.mode != OverSubscribe::Mode::Force)
        diagnostics.advice(where, fmt::format("partition {} has small blocks on {}, where Slurm would run only one job "
                                              "on each midplane; set OverSubscribe=FORCE",
                                              partition.name, excerpt(config.nodes.format(splitMidplanes))));
}

void reviewPassthroughInX(const ConfigLine& line, const ClusterConfig& config, Diagnostics& diagnostics)
{
    const auto& shape = config.blueGene().shape;
    for (const auto& block : readBlockLine(line, config).value_or(std::vector<BlockDefinition>())) {
        Bitset cablesInX;
        for (const int cable : block.footprint.cables) {
            if (dimensionLetters[shape.cableAt(cable).dimension] == 'X')
                cablesInX.insert(cable);
        }
        if (const auto passthroughs = shape.passthroughs(block.footprint.midplanes, cablesInX); !passthroughs.empty())
            diagnostics.advice(line.where,
                               fmt::format("this block passes through {} in X, so with LayoutMode=OVERLAP its boot "
                                           "depends on midplanes outside it; in X, make it a mesh without gaps or a "
                                           "whole line",
                                           excerpt(config.nodes.format(passthroughs))));
    }
}

void reviewNodeCardSize(const ConfigLine& line, Diagnostics& diagnostics)
{
    for (const auto& setting : line.settings) {
        if (setting.isAnyOf({"NodeCardNodeCnt", "NodeBoardNodeCnt"}) && parseInteger(setting.value) != boardSize)
            diagnostics.warning(line.where, fmt::format("{} is ignored, as Toroid's node boards always have {} "
                                                        "c-nodes; set it to {}",
                                                        setting.key, boardSize, boardSize));
    }
}

} // namespace

void reviewBlueGene(const ClusterConfig& config, const GeneralSettings& general,
                    const std::vector<Location>& partitionLines, const std::vector<ConfigLine>& blueGeneLines,
                    Diagnostics& diagnostics)
{
    const bool hasCompleteTorus = config.torus && config.nodes.count() == config.torus->shape.midplaneCount();
    if (!hasCompleteTorus)
        return;
    reviewBlueGeneSlurmConf(config, general, diagnostics);
    for (std::size_t number = 0; number < partitionLines.size(); ++number)
        reviewOverSubscribe(partitionLines[number], config.partitions[number], config, diagnostics);
    for (const auto& line : blueGeneLines) {
        if (!definesBlocks(line))
            reviewNodeCardSize(line, diagnostics);
        else if (config.torus->layout == LayoutMode::Overlap)
            reviewPassthroughInX(line, config, diagnostics);
    }
}

} // namespace toroid
