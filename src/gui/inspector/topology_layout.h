// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "hardware/hwloc/node_topology.h"

#include <QFontMetrics>
#include <QRect>

namespace toroid {

struct TopologyBox {
    /// A caption is plain text, a frame is a box with a heading, a chip is a box with one line of text, and a tile
    /// surrounds cores that share a cache or group.
    enum class Shape : std::uint8_t { Caption, Frame, Chip, Tile, Core };

    Shape shape = Shape::Caption;
    QRect area;
    const TopologyPart* part = nullptr;
    QString text;
    /// The text to the right of a frame's heading.
    QString remark;
    /// The number of identical parts that a chip represents.
    int count = 1;
};

/// Lays out a node's hardware as boxes in a narrow column. Caches that repeat for each core are listed once, above the
/// cores. The boxes point into the topology, which must outlive them.
class TopologyLayout {
public:
    static constexpr int padding = 5;

    TopologyLayout(const NodeTopology& topology, int width, const QFontMetrics& metrics);

    /// Returns the boxes in painting order, each before the boxes inside it.
    [[nodiscard]] const std::vector<TopologyBox>& boxes() const { return m_boxes; }
    [[nodiscard]] int height() const { return m_height; }
    [[nodiscard]] int lineHeight() const { return m_metrics.height() + 4; }

private:
    using Parts = std::vector<const TopologyPart*>;

    /// The unused part of a column. Placing a box moves `top` below it.
    struct Column {
        int left = 0;
        int top = 0;
        int width = 0;
    };

    void placeContents(const TopologyPart& parent, Column& column);
    void placeFrames(const Parts& parts, Column& column);
    void placeChips(std::vector<TopologyBox> chips, Column& column);
    void placeTiles(const Parts& parts, Column& column);

    QFontMetrics m_metrics;
    /// A cell is the box of one core. Its size is in pixels.
    int m_maxCellSize = 0;
    std::vector<TopologyBox> m_boxes;
    int m_height = 0;
};

} // namespace toroid
