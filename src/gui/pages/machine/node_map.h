// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/kit/job_colours.h"
#include "gui/kit/node_condition.h"
#include "gui/kit/picture.h"
#include "gui/pages/machine/node_map_layout.h"
#include "gui/session/selection.h"
#include "gui/session/snapshot.h"

#include <QAbstractScrollArea>

namespace toroid {

/// The Machine page's picture of a cluster without a torus. Only the tiles in sight are painted, and the smaller they
/// are, the less each says.
class NodeMap : public QAbstractScrollArea {
    Q_OBJECT

public:
    explicit NodeMap(Selection& selection, QWidget* parent = nullptr);

    void setSnapshot(SnapshotPtr snapshot);
    /// The one of topology.yaml that groups the nodes, from the next snapshot on.
    void setTopology(const std::string& name);
    void setColouredByJob(bool byJob);
    void zoom(double factor);
    void resetView();

    /// In the viewport.
    [[nodiscard]] QRect tileOf(int node) const;
    [[nodiscard]] QStringList describe(int node) const;
    [[nodiscard]] std::vector<PictureLegend::Entry> legend() const;

signals:
    void legendChanged();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    struct Tenant {
        JobId job = 0;
        int cpus = 0;
    };
    struct Tile {
        NodeCondition condition;
        int cpus = 0;
        int gpus = 0;
        int gpusInUse = 0;
        std::vector<Tenant> tenants;
    };

    void arrange();
    void showSelection();
    void select(std::optional<int> node);
    void selectNeighbour(Qt::Key arrow);
    /// Goes through the selected node's jobs, and then back to the node.
    void selectNextJob();
    [[nodiscard]] std::optional<int> nodeAt(QPoint point) const;
    [[nodiscard]] Bitset selectedNodes() const;
    [[nodiscard]] QColor colourOf(JobId job, NodeState state) const;
    void paintCard(QPainter& painter, int group) const;
    void paintTile(QPainter& painter, int node, QRect area) const;
    void paintCpus(QPainter& painter, int node, const QRectF& bar) const;

    Selection& m_selection;
    SnapshotPtr m_snapshot;
    NodeMapLayout m_layout;
    std::vector<Tile> m_tiles;
    JobColours m_jobColours;
    bool m_byJob = true;
    std::string m_topology;
    bool m_regroups = false;
    /// Absent while the map is fitted to the window.
    std::optional<int> m_tileWidth;
    std::optional<QPoint> m_pointer;
};

} // namespace toroid
