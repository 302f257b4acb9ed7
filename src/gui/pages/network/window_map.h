// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/kit/job_colours.h"
#include "gui/session/selection.h"
#include "gui/session/snapshot.h"
#include "scheduler/machine/network_use.h"

#include <QAbstractScrollArea>
#include <QCoreApplication>

namespace toroid {

/// A strip for each adapter, with its windows from left to right in the colours of the jobs that hold them.
class WindowMap : public QAbstractScrollArea {
    Q_DECLARE_TR_FUNCTIONS(WindowMap)

public:
    explicit WindowMap(Selection& selection, QWidget* parent = nullptr);

    void setSnapshot(SnapshotPtr snapshot);
    [[nodiscard]] const std::vector<AdapterUse>& uses() const { return m_uses; }
    /// Where windows `first` to `end - 1` of one of uses() are, in the viewport.
    [[nodiscard]] QRectF areaOf(int use, int first, int end) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    struct Spot {
        const AdapterUse* use = nullptr;
        const Holding* holding = nullptr;
    };

    void arrange();
    /// Past the other adapters of the selected node.
    void selectNextNode(int distance);
    /// Goes through the jobs that hold windows of the selected node, and then back to the node.
    void selectNextJob();
    [[nodiscard]] QRectF cellOf(int use) const;
    [[nodiscard]] Spot spotAt(QPointF point) const;
    [[nodiscard]] QString titleOf(const AdapterUse& use) const;
    [[nodiscard]] QString tipFor(const Spot& spot) const;
    void paintAdapter(QPainter& painter, int index) const;
    void paintHolding(QPainter& painter, int index, const Holding& holding) const;

    Selection& m_selection;
    /// The uses point into it.
    SnapshotPtr m_snapshot;
    std::vector<AdapterUse> m_uses;
    /// Those on which a step waits.
    Bitset m_awaitedNodes;
    JobColours m_colours;
    int m_columns = 1;
    int m_rowHeight = 1;
    int m_titleWidth = 0;
    int m_countWidth = 0;
};

} // namespace toroid
