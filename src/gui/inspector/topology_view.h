// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/inspector/topology_layout.h"

#include <QWidget>

namespace toroid {

/// Draws a node's hardware topology as nested boxes. Its height depends on its width, and is zero without a topology.
class TopologyView : public QWidget {
    Q_OBJECT

public:
    explicit TopologyView(QWidget* parent = nullptr);

    void setTopology(NodeTopology topology);

    [[nodiscard]] const NodeTopology& topology() const { return m_topology; }
    /// Returns rich text, or an empty string if there is no box at `point`.
    [[nodiscard]] QString toolTipAt(QPoint point) const;

    [[nodiscard]] int heightForWidth(int width) const override;
    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] QSize minimumSizeHint() const override;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    [[nodiscard]] TopologyLayout layoutFor(int width) const;

    NodeTopology m_topology;
};

} // namespace toroid
