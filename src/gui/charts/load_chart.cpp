// SPDX-License-Identifier: GPL-3.0-only
#include "gui/charts/load_chart.h"

#include "gui/charts/plot_style.h"
#include "gui/session/theme.h"
#include "gui/session/wording.h"

#include <qcustomplot.h>

namespace toroid {
namespace {

class WattsTicker final : public QCPAxisTicker {
protected:
    QString getTickLabel(double tick, const QLocale& /*locale*/, QChar /*formatChar*/, int /*precision*/) override
    {
        return Wording::watts(std::llround(tick));
    }
};

/// Returns the cap in each bin, or NaN where there was none. A bin beside an uncapped one also gets NaN: it may have
/// been capped only part of the time, and then its mean is lower than the real cap.
QList<double> powerCapPerBin(const std::vector<MeanLoad>& bins)
{
    QList<double> caps;
    for (std::size_t bin = 0; bin < bins.size(); ++bin) {
        const bool isCappedWithNeighbours = bins[bin].capWatts > 0 && (bin == 0 || bins[bin - 1].capWatts > 0)
                                            && (bin + 1 == bins.size() || bins[bin + 1].capWatts > 0);
        caps.append(isCappedWithNeighbours ? bins[bin].capWatts : qQNaN());
    }
    return caps;
}

} // namespace

LoadChart::LoadChart(QWidget* parent)
    : QWidget(parent)
    , m_plot(new QCustomPlot(this))
    , m_momentLine(new QCPItemStraightLine(m_plot))
{
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_plot);

    m_plot->addGraph();
    m_capGraph = m_plot->addGraph();
    m_plot->setCursor(Qt::PointingHandCursor);
    m_plot->setFocusPolicy(Qt::NoFocus);
    m_plot->axisRect()->setAutoMargins(QCP::msBottom);
    m_plot->axisRect()->setMinimumMargins({});
    m_plot->axisRect()->setMargins({44, 10, 14, 0});
    useCalendarTicks(*m_plot);
    m_plot->xAxis->setPadding(2);
    m_plot->xAxis->grid()->setVisible(false);

    connect(m_plot, &QCustomPlot::mouseMove, this,
            [this](const QMouseEvent* event) { updateReadout(timeAt(event->position().x())); });
    connect(m_plot, &QCustomPlot::mousePress, this,
            [this](const QMouseEvent* event) { emit momentPicked(timeAt(event->position().x())); });
    connect(&Theme::instance(), &Theme::changed, this, &LoadChart::applyTheme);
    setMeasure(m_measure);
}

void LoadChart::setMeasure(Measure measure)
{
    m_measure = measure;
    if (measure == Measure::Utilisation) {
        const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
        for (const double fraction : {0.0, 0.5, 1.0})
            ticker->addTick(fraction, Wording::percent(fraction));
        m_plot->yAxis->setTicker(ticker);
    } else if (measure == Measure::Power) {
        m_plot->yAxis->setTicker(QSharedPointer<WattsTicker>::create());
        m_plot->yAxis->ticker()->setTickCount(2);
        m_plot->axisRect()->setMargins({54, 6, 8, 0});
    } else {
        const auto ticker = QSharedPointer<QCPAxisTickerFixed>::create();
        ticker->setScaleStrategy(QCPAxisTickerFixed::ssMultiples);
        ticker->setTickCount(3);
        m_plot->yAxis->setTicker(ticker);
    }
    applyTheme();
}

void LoadChart::applyTheme()
{
    const auto& theme = Theme::instance();
    stylePlot(*m_plot, PlotColours::ofTheme());

    auto colour = theme.colourOf(m_measure == Measure::JobsWaiting ? JobState::Pending : JobState::Running);
    // Wider pens use QPainter's slow path, which is too slow while the clock runs.
    m_plot->graph(0)->setPen(QPen(colour, 1));
    colour.setAlphaF(0.22F);
    m_plot->graph(0)->setBrush(colour);
    m_capGraph->setPen(QPen(theme.danger(), 1, Qt::DashLine));
    m_momentLine->setPen(QPen(theme.text(), 1));
    m_plot->replot(QCustomPlot::rpQueuedReplot);
}

void LoadChart::setSeries(const LoadSeries& series, const Count& resource)
{
    m_span = series.span;
    m_values.clear();
    QList<double> keys;
    const auto fractions = series.busyFractionsOf(resource);
    const auto lastBin = std::max(1.0, static_cast<double>(series.bins.size()) - 1);
    for (const auto& bin : series.bins) {
        keys.append(
            std::lerp(plotKeyOf(m_span.from), plotKeyOf(m_span.until), static_cast<double>(keys.size()) / lastBin));
        m_values.append(m_measure == Measure::Utilisation ? fractions[m_values.size()]
                        : m_measure == Measure::Power     ? bin.watts
                                                          : bin.waitingJobs);
    }
    double highest = m_values.isEmpty() ? 0 : std::ranges::max(m_values);
    if (m_measure == Measure::Power) {
        m_caps = powerCapPerBin(series.bins);
        m_capGraph->setData(keys, m_caps, true);
        for (const double cap : std::as_const(m_caps))
            highest = std::fmax(highest, cap);
    }
    m_plot->graph(0)->setData(keys, m_values, true);
    setTimeRange(*m_plot, m_span);
    m_plot->yAxis->setRange(0, m_measure == Measure::Utilisation ? 1.02 : std::max(3.0, 1.08 * highest));
    m_plot->replot(QCustomPlot::rpQueuedReplot);
    updateReadout(m_hoveredTime);
}

void LoadChart::setMoment(Time moment)
{
    m_momentLine->setVisible(moment < m_span.until);
    m_momentLine->point1->setCoords(plotKeyOf(moment), 0);
    m_momentLine->point2->setCoords(plotKeyOf(moment), 1);
    m_plot->replot(QCustomPlot::rpQueuedReplot);
}

Time LoadChart::timeAt(qreal x) const
{
    return std::clamp(fromUnixSeconds(std::llround(m_plot->xAxis->pixelToCoord(x))), m_span.from, m_span.until);
}

QString LoadChart::formatValue(double value) const
{
    if (m_measure == Measure::Power)
        return Wording::watts(std::llround(value));
    return m_measure == Measure::Utilisation ? Wording::percent(value) : QLocale().toString(value, 'f', 1);
}

void LoadChart::updateReadout(std::optional<Time> time)
{
    m_hoveredTime = time;

    if (m_values.isEmpty()) {
        emit readoutChanged(tr("No time has passed yet"));
    } else if (time) {
        const auto bin =
            std::clamp<qsizetype>((*time - m_span.from) * m_values.size() / m_span.length(), 0, m_values.size() - 1);
        const double cap = m_caps.value(bin, qQNaN());
        const auto value = std::isnan(cap) ? formatValue(m_values[bin])
                                           : tr("%1 of %2").arg(formatValue(m_values[bin]), formatValue(cap));
        emit readoutChanged(tr("%1 at %2").arg(value, Wording::moment(*time)));
    } else {
        emit readoutChanged(tr("mean %1").arg(
            formatValue(std::reduce(m_values.begin(), m_values.end()) / static_cast<double>(m_values.size()))));
    }
}

void LoadChart::leaveEvent(QEvent* /*event*/)
{
    updateReadout(std::nullopt);
}

} // namespace toroid
