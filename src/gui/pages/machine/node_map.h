// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/kit/job_colours.h"
#include "gui/kit/node_condition.h"
#include "gui/kit/picture.h"
#include "gui/pages/machine/node_map_layout.h"
#include "gui/pages/machine/owner_colours.h"
#include "gui/session/selection.h"
#include "gui/session/snapshot.h"

#include <QAbstractScrollArea>

namespace toroid {

/// The Machine page's view of a cluster without a torus: a tile for each node, on a card for each switch or other
/// group. Only the visible tiles are painted, and smaller tiles show less detail.
class NodeMap : public QAbstractScrollArea {
    Q_OBJECT

public:
    enum class ColourBy : std::uint8_t { Job, State, User, Account, Partition, Load, Gpus, Mode };

    explicit NodeMap(Selection& selection, QWidget* parent = nullptr);

    void setSnapshot(SnapshotPtr snapshot);
    /// Sets which topology in topology.yaml groups the nodes. It takes effect with the next snapshot.
    void setTopology(const std::string& name);
    void setColourBy(ColourBy colourBy);
    void zoom(double factor);
    void resetView();

    /// Returns the node's tile in viewport coordinates.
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
    struct NodeJob {
        JobId job = 0;
        int cpus = 0;
    };
    struct Tile {
        NodeCondition condition;
        int cpusInUse = 0;
        int gpus = 0;
        int gpusInUse = 0;
        std::vector<NodeJob> nodeJobs;
        /// An index into m_nodesByModes, or nothing if the node offers no modes.
        std::optional<std::size_t> modesIndex;
    };

    void arrange();
    void showSelection();
    void select(std::optional<int> node);
    void selectNeighbour(Qt::Key arrow);
    /// Cycles the selection through the selected node's jobs, and then back to the node.
    void selectNextJob();
    [[nodiscard]] std::optional<int> nodeAt(QPoint point) const;
    [[nodiscard]] Bitset selectedNodes() const;
    /// Returns the background of a node's tile. The node's jobs are painted over it.
    [[nodiscard]] static Swatch backgroundOf(NodeCondition condition);
    [[nodiscard]] std::vector<PictureLegend::Entry> modeLegend() const;
    void paintCard(QPainter& painter, int group) const;
    /// `modeColours` has the colour of each entry of m_nodesByModes.
    void paintTile(QPainter& painter, int node, QRect area, const std::vector<QColor>& modeColours) const;
    /// Paints as many lines as fit above the tile's bars, and returns the area that is left for the bars.
    [[nodiscard]] QRect paintLabels(QPainter& painter, int node, QRect area) const;
    void paintModes(QPainter& painter, const Tile& tile, QRect bar, const std::vector<QColor>& modeColours) const;
    [[nodiscard]] QColor colourOfJobOn(int node, JobId job) const;
    /// Returns the one colour that fills the tile when the map shows load or GPUs.
    [[nodiscard]] std::optional<QColor> gaugeColourOf(int node) const;
    [[nodiscard]] std::vector<PictureLegend::Entry> gaugeLegend() const;
    void updateOwnerColours();
    void paintCpus(QPainter& painter, int node, const QRectF& bar) const;

    Selection& m_selection;
    SnapshotPtr m_snapshot;
    NodeMapLayout m_layout;
    std::vector<Tile> m_tiles;
    JobColours m_jobColours;
    OwnerColours m_ownerColours;
    ColourBy m_colourBy = ColourBy::Job;
    std::vector<NodeModes> m_nodesByModes;
    std::string m_topology;
    bool m_needsRegrouping = false;
    /// The tile width that the user has zoomed to, or nothing while the map is fitted to the window.
    std::optional<int> m_tileWidth;
    std::optional<QPoint> m_pointer;
};

} // namespace toroid
