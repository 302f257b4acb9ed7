// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/kit/picture.h"
#include "gui/session/selection.h"
#include "gui/session/snapshot.h"
#include "gui/torus/torus_colouring.h"

namespace toroid {

/// Shows the inside of one midplane: its 16 node boards with their c-nodes, or one board with its c-nodes' coordinates.
class MidplaneView : public QWidget {
    Q_OBJECT

public:
    explicit MidplaneView(Selection& selection, QWidget* parent = nullptr);

    void setContent(SnapshotPtr snapshot, const std::vector<ColouredArea>& areas);
    void showMidplane(int midplane);
    /// Goes from a board back to its midplane. If no board is open, it emits closed().
    void goBack();

    [[nodiscard]] int midplane() const { return m_midplane; }
    [[nodiscard]] std::optional<int> board() const { return m_board; }
    /// Returns an empty rectangle for a c-node that isn't shown.
    [[nodiscard]] QRect rectOfComputeNode(int computeNode) const;
    [[nodiscard]] QRect rectOfBoard(int board) const;
    [[nodiscard]] std::vector<PictureLegend::Entry> legend() const;

signals:
    /// Emitted when the contents, and so the legend, have changed.
    void changed();
    void closed();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    [[nodiscard]] std::optional<int> computeNodeUnder(QPoint point) const;
    [[nodiscard]] std::optional<int> boardUnder(QPoint point) const;
    /// Returns those of this midplane's c-nodes that `places` includes, numbered within the midplane.
    [[nodiscard]] Bitset computeNodesIn(const Places& places) const;
    [[nodiscard]] Bitset selectedComputeNodes() const;
    [[nodiscard]] Swatch swatchOf(int computeNode) const;
    [[nodiscard]] QStringList hoverLines(int computeNode) const;
    void paintBoard(QPainter& painter, int board, const Bitset& selected) const;
    void select(const Bitset& computeNodes);
    /// Selects the c-node or, if `extendsSelection`, the box between it and `m_anchor`.
    void selectUpTo(int computeNode, bool extendsSelection);
    void updateContent();

    Selection& m_selection;
    SnapshotPtr m_snapshot;
    std::vector<ColouredArea> m_areas;
    int m_midplane = 0;
    std::optional<int> m_board;

    /// The index in m_areas of each c-node's coloured area.
    std::vector<std::optional<std::size_t>> m_areaIndexByComputeNode;
    Bitset m_outOfOrderComputeNodes;
    Bitset m_reservedComputeNodes;
    /// The c-nodes at the fixed and the moving corner of the selected box.
    int m_anchor = 0;
    int m_cursor = 0;
    std::optional<QPoint> m_pointer;
};

} // namespace toroid
