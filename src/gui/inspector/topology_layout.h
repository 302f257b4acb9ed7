// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "hardware/hwloc/node_topology.h"

#include <QFontMetrics>
#include <QRect>

namespace toroid {

struct TopologyBox {
    /// A frame has a heading, a chip has one line of text, and a tile is cores that share something.
    enum class Shape : std::uint8_t { Caption, Frame, Chip, Tile, Core };

    Shape shape = Shape::Caption;
    QRect area;
    const TopologyPart* part = nullptr;
    QString text;
    /// Beside a frame's heading.
    QString remark;
    /// How many parts like `part` a chip stands for.
    int count = 1;
};

/// Where the parts of a node go in a narrow column. Caches that repeat with the cores are named once, above them.
/// The boxes point into the topology.
class TopologyLayout {
public:
    static constexpr int padding = 5;

    TopologyLayout(const NodeTopology& topology, int width, const QFontMetrics& metrics);

    /// Outer ones before those inside them.
    [[nodiscard]] const std::vector<TopologyBox>& boxes() const { return m_boxes; }
    [[nodiscard]] int height() const { return m_height; }
    [[nodiscard]] int lineHeight() const { return m_metrics.height() + 4; }

private:
    using Parts = std::vector<const TopologyPart*>;

    /// What is left of a column. Each piece is put at its top, which then moves down past a gap.
    struct Column {
        int left = 0;
        int top = 0;
        int width = 0;
    };

    void placeContents(const TopologyPart& holder, Column& column);
    void placeFrames(const Parts& parts, Column& column);
    void placeChips(std::vector<TopologyBox> chips, Column& column);
    void placeTiles(const Parts& parts, Column& column);

    QFontMetrics m_metrics;
    int m_largestCell = 0;
    std::vector<TopologyBox> m_boxes;
    int m_height = 0;
};

} // namespace toroid
