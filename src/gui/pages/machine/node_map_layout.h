// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_config.h"

#include <QRect>
#include <QString>

namespace toroid {

/// The nodes that share one card of the node map.
struct NodeGroup {
    QString name;
    /// The name of the parent switch, if there is one.
    QString parent;
    std::vector<int> nodes;
};

/// Puts each node in one group: its block or ring in topology.yaml, or else its rack in a layout, or else its first
/// leaf switch, or else the nodes with the same name prefix. An empty `topologyName` selects the default topology.
std::vector<NodeGroup> groupNodes(const ClusterConfig& config, std::string_view topologyName = {});

/// Computes the node map's geometry: rows of cards, one for each group, each with a grid of tiles.
class NodeMapLayout {
public:
    static constexpr int minTileWidth = 5;
    static constexpr int maxTileWidth = 200;
    static constexpr int padding = 6;
    static constexpr int titleHeight = 22;

    void setGroups(std::vector<NodeGroup> groups);
    /// Lays out the cards, with as many in a row as makes the map shortest.
    void arrange(int width, int tileWidth);
    /// Returns the largest tile width at which the map fits in `size`, or the minimum width if it never fits.
    [[nodiscard]] int fittingTileWidth(QSize size) const;

    [[nodiscard]] const std::vector<NodeGroup>& groups() const { return m_groups; }
    [[nodiscard]] int tileWidth() const { return m_tileSize.width(); }
    [[nodiscard]] int height() const { return m_arrangement.height; }
    [[nodiscard]] QRect cardOf(int group) const { return m_arrangement.cards[group]; }
    [[nodiscard]] QRect tileOf(int node) const;
    [[nodiscard]] std::optional<int> nodeAt(QPoint point) const;

private:
    struct Arrangement {
        int tileColumns = 1;
        int height = 0;
        std::vector<QRect> cards;
    };
    struct TilePosition {
        int group = 0;
        int index = 0;
    };

    [[nodiscard]] Arrangement arrangementFor(int width, QSize tile, int cardsInRow) const;
    [[nodiscard]] Arrangement shortestArrangement(int width, QSize tile) const;
    [[nodiscard]] QPoint gridCorner(int group) const;

    std::vector<NodeGroup> m_groups;
    std::vector<TilePosition> m_tilePositions;
    QSize m_tileSize{minTileWidth, minTileWidth};
    Arrangement m_arrangement;
};

} // namespace toroid
