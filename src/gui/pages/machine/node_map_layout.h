// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_config.h"

#include <QRect>
#include <QString>

namespace toroid {

struct NodeGroup {
    QString name;
    /// The switch above this one, if there is one.
    QString parent;
    std::vector<int> nodes;
};

/// Every node once: in its block or ring, under its first leaf switch, or else with the nodes whose names begin alike.
/// Without a name, the topology is the default one.
std::vector<NodeGroup> groupNodes(const ClusterConfig& config, std::string_view topologyName = {});

/// Where the node map puts things: a card for each group, in rows, and in each card a grid of tiles.
class NodeMapLayout {
public:
    static constexpr int narrowestTile = 5;
    static constexpr int widestTile = 200;
    static constexpr int padding = 6;
    static constexpr int titleHeight = 22;

    void setGroups(std::vector<NodeGroup> groups);
    /// Takes as many cards to a row as makes the map shortest.
    void arrange(int width, int tileWidth);
    /// The widest tile with which all fits into `size`, or else the narrowest there is.
    [[nodiscard]] int fittingTileWidth(QSize size) const;

    [[nodiscard]] const std::vector<NodeGroup>& groups() const { return m_groups; }
    [[nodiscard]] int tileWidth() const { return m_tile.width(); }
    [[nodiscard]] int height() const { return m_plan.height; }
    [[nodiscard]] QRect cardOf(int group) const { return m_plan.cards[group]; }
    [[nodiscard]] QRect tileOf(int node) const;
    [[nodiscard]] std::optional<int> nodeAt(QPoint point) const;

private:
    struct Plan {
        int columns = 1;
        int height = 0;
        std::vector<QRect> cards;
    };
    struct Seat {
        int group = 0;
        int place = 0;
    };

    [[nodiscard]] Plan planFor(int width, QSize tile, int cardsInRow) const;
    [[nodiscard]] Plan shortestPlan(int width, QSize tile) const;
    [[nodiscard]] QPoint gridCorner(int group) const;

    std::vector<NodeGroup> m_groups;
    std::vector<Seat> m_seats;
    QSize m_tile{narrowestTile, narrowestTile};
    Plan m_plan;
};

} // namespace toroid
