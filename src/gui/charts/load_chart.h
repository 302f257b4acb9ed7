// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/file/load_history.h"

#include <QWidget>

class QCPGraph;
class QCPItemStraightLine;
class QCustomPlot;

namespace toroid {

/// Plots one measure of load over time, with a line at the displayed moment. A click picks another moment.
class LoadChart : public QWidget {
    Q_OBJECT

public:
    enum class Measure : std::uint8_t { Utilisation, JobsWaiting, Power };

    explicit LoadChart(QWidget* parent = nullptr);

    void setMeasure(Measure measure);
    /// Only a chart of utilisation needs `resource`, which is one of trackedResourcesOf().
    void setSeries(const LoadSeries& series, const Count& resource = {});
    void setMoment(Time moment);

    /// Returns the plotted values, one for each bin.
    [[nodiscard]] const QList<double>& values() const { return m_values; }
    /// Returns the power cap in each bin, or NaN where there was none.
    [[nodiscard]] const QList<double>& caps() const { return m_caps; }

signals:
    void momentPicked(toroid::Time moment);
    /// The text gives the value under the pointer, or the mean if the pointer is outside the chart.
    void readoutChanged(const QString& text);

protected:
    void leaveEvent(QEvent* event) override;

private:
    void applyTheme();
    [[nodiscard]] QString formatValue(double value) const;
    void updateReadout(std::optional<Time> time);
    [[nodiscard]] Time timeAt(qreal x) const;

    QCustomPlot* m_plot;
    QCPItemStraightLine* m_momentLine;
    QCPGraph* m_capGraph = nullptr;
    Measure m_measure = Measure::Utilisation;
    TimeSpan m_span;
    QList<double> m_values;
    QList<double> m_caps;
    std::optional<Time> m_hoveredTime;
};

} // namespace toroid
