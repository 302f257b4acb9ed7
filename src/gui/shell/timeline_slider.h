// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/session/snapshot.h"
#include "history/file/load_history.h"

#include <QSlider>

namespace toroid {

/// A slider over the whole history. Its background plots utilisation, and its handle marks the displayed moment.
class TimelineSlider : public QSlider {
    Q_OBJECT

public:
    explicit TimelineSlider(QWidget* parent = nullptr);

    void setSnapshot(const Snapshot& snapshot);
    void setLoad(const LoadSeries& series, const Count& resource);

    [[nodiscard]] QSize sizeHint() const override { return {400, 44}; }
    [[nodiscard]] QSize minimumSizeHint() const override { return {120, 44}; }

signals:
    /// Emitted when the user moves the slider, but not for setSnapshot().
    void momentPicked(toroid::Time moment);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    [[nodiscard]] QRectF trackRect() const;
    [[nodiscard]] qreal xOf(Time time) const;
    [[nodiscard]] int valueAt(qreal x) const;
    [[nodiscard]] Time timeOf(int value) const;
    void paintLoad(QPainter& painter, qreal handleX) const;
    void paintGaps(QPainter& painter) const;
    [[nodiscard]] QString describe(Time time) const;

    TimeSpan m_history;
    TimeSpan m_loadSpan;
    std::vector<double> m_busyFractions;
    std::vector<Bookmark> m_bookmarks;
    /// The periods in which a real cluster wasn't polled.
    std::vector<TimeSpan> m_gaps;
};

} // namespace toroid
