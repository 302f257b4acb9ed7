// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/kit/picture.h"
#include "gui/session/selection.h"
#include "gui/session/snapshot.h"
#include "gui/torus/torus_colouring.h"

namespace toroid {

/// The inside of one midplane: its 16 node boards with their c-nodes, or one board with its c-nodes' coordinates.
class MidplaneView : public QWidget {
    Q_OBJECT

public:
    explicit MidplaneView(Selection& selection, QWidget* parent = nullptr);

    void setContent(SnapshotPtr snapshot, const std::vector<Patch>& patches);
    void showMidplane(int midplane);
    /// From a board to its midplane. Otherwise left() is emitted.
    void goBack();

    [[nodiscard]] int midplane() const { return m_midplane; }
    [[nodiscard]] std::optional<int> board() const { return m_board; }
    /// Empty for one that isn't shown.
    [[nodiscard]] QRect rectOfComputeNode(int computeNode) const;
    [[nodiscard]] QRect rectOfBoard(int board) const;
    [[nodiscard]] std::vector<PictureLegend::Entry> legend() const;

signals:
    /// What is shown has, and with it the legend.
    void changed();
    void left();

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
    [[nodiscard]] Bitset localPart(const Places& places) const;
    [[nodiscard]] Bitset selected() const;
    [[nodiscard]] Swatch swatchOf(int computeNode) const;
    [[nodiscard]] QStringList describe(int computeNode) const;
    void paintBoard(QPainter& painter, int board, const Bitset& chosen) const;
    void select(const Bitset& computeNodes);
    void selectUpTo(int computeNode, bool extends);
    void takeContent();

    Selection& m_selection;
    SnapshotPtr m_snapshot;
    std::vector<Patch> m_patches;
    int m_midplane = 0;
    std::optional<int> m_board;

    /// For each c-node, its place in m_patches.
    std::vector<std::optional<std::size_t>> m_patchOf;
    Bitset m_outOfOrder;
    Bitset m_reserved;
    int m_corner = 0;
    int m_cursor = 0;
    std::optional<QPoint> m_pointer;
};

} // namespace toroid
