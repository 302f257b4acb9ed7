// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/pages/features/mode_trend.h"

#include <QPointer>
#include <QQuickPaintedItem>

namespace toroid {

/// Paints one chart of a ModeTrend: a band for each combination of modes, stacked, over a time axis.
class ModeTrendItem : public QQuickPaintedItem {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(toroid::ModeTrend* trend READ trend WRITE setTrend NOTIFY changed)
    /// If true, the bands are the nodes that waiting jobs want. Otherwise they are the nodes in each mode.
    Q_PROPERTY(bool showsDemand MEMBER m_showsDemand NOTIFY changed)
    /// The `name` of a ModeSummary row. If it is set, the other modes are faded.
    Q_PROPERTY(QString highlighted MEMBER m_highlighted NOTIFY changed)
    /// The sample under the pointer or the keyboard's cursor, or -1.
    Q_PROPERTY(int sample MEMBER m_sample NOTIFY sampleChanged)
    Q_PROPERTY(int sampleCount READ sampleCount NOTIFY changed)
    /// QML draws the cursor, so that moving it doesn't repaint the chart.
    Q_PROPERTY(QRectF cursorArea READ cursorArea NOTIFY sampleChanged)
    Q_PROPERTY(QString sampleText READ sampleText NOTIFY sampleChanged)

public:
    explicit ModeTrendItem(QQuickItem* parent = nullptr);

    [[nodiscard]] ModeTrend* trend() const { return m_trend; }
    void setTrend(ModeTrend* trend);

    [[nodiscard]] int sampleCount() const;
    [[nodiscard]] QRectF cursorArea() const;
    [[nodiscard]] QString sampleText() const;
    /// Returns -1 if no sample is at this x coordinate.
    [[nodiscard]] Q_INVOKABLE int sampleAt(double position) const;
    /// Moves the time bar to the end of the current sample.
    Q_INVOKABLE void seekToSample();

    void paint(QPainter* painter) override;

signals:
    void changed();
    void sampleChanged();

private:
    [[nodiscard]] const ModeSample* currentSample() const;
    [[nodiscard]] QRectF plotArea() const;
    [[nodiscard]] double xOf(Time time) const;
    [[nodiscard]] double bandNodesIn(const ModeSample& sample, const Words& modes) const;
    /// `fullScale` is the number of nodes at the top of the plot.
    void paintAxes(QPainter& painter, double fullScale) const;
    void paintBands(QPainter& painter, double fullScale) const;
    void paintNodesLostToBoots(QPainter& painter, double fullScale) const;

    QPointer<ModeTrend> m_trend;
    bool m_showsDemand = false;
    QString m_highlighted;
    int m_sample = -1;
};

} // namespace toroid
