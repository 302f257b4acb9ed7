// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/kit/job_colours.h"
#include "gui/session/selection.h"
#include "gui/session/snapshot.h"
#include "scheduler/machine/network_use.h"

#include <QAbstractScrollArea>
#include <QCoreApplication>

namespace toroid {

/// Draws a strip for each adapter. Its switch windows run from left to right, coloured by the jobs that hold them.
class WindowMap : public QAbstractScrollArea {
    Q_DECLARE_TR_FUNCTIONS(WindowMap)

public:
    explicit WindowMap(Selection& selection, QWidget* parent = nullptr);

    void setSnapshot(SnapshotPtr snapshot);
    [[nodiscard]] const std::vector<AdapterUse>& uses() const { return m_adapterUses; }
    /// Returns the viewport area of the windows `first` to `end - 1` of the adapter uses()[adapterIndex].
    [[nodiscard]] QRectF areaOf(int adapterIndex, int first, int end) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    struct HitResult {
        const AdapterUse* use = nullptr;
        const Holding* holding = nullptr;
    };

    void layOutStrips();
    /// Selects another node, by going from the selected node's first strip in steps of `distance` strips.
    void selectNextNode(int distance);
    /// Cycles the selection through the jobs that hold windows on the selected node, and then back to the node.
    void selectNextJob();
    [[nodiscard]] QRectF adapterRect(int adapterIndex) const;
    [[nodiscard]] HitResult hitTest(QPointF point) const;
    [[nodiscard]] QString titleOf(const AdapterUse& use) const;
    [[nodiscard]] QString toolTipFor(const HitResult& hit) const;
    void paintAdapter(QPainter& painter, int index) const;
    void paintHolding(QPainter& painter, int index, const Holding& holding) const;

    Selection& m_selection;
    /// m_adapterUses points into this snapshot.
    SnapshotPtr m_snapshot;
    std::vector<AdapterUse> m_adapterUses;
    Bitset m_nodesWithWaitingSteps;
    JobColours m_colours;
    int m_columns = 1;
    int m_rowHeight = 1;
    int m_titleWidth = 0;
    int m_countWidth = 0;
};

} // namespace toroid
