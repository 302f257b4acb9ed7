// SPDX-License-Identifier: GPL-3.0-only
#include "gui/charts/figure_drawing.h"

#include "gui/session/wording.h"

#include <qcustomplot.h>

namespace toroid {
namespace {

using Unit = Figure::Unit;

constexpr auto roundDurations =
    std::to_array<double>({1, 10, 60, 600, 3600, 6 * 3600, 86'400, 7 * 86'400, 70 * 86'400});

QString formatAxisValue(double value, Unit unit)
{
    if (unit == Unit::Duration)
        return Wording::duration(Seconds(std::llround(value)));
    return unit == Unit::Fraction ? Wording::percent(value) : Wording::number(std::llround(value));
}

QCPAxisTickerText& installTextTicker(QCPAxis& axis)
{
    const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    axis.setTicker(ticker);
    return *ticker;
}

/// Sets the axis to run from 0 to just above the highest value, with two or three round ticks.
void setValueAxis(QCPAxis& axis, const Figure& figure)
{
    // The axis spans at least two of the smallest steps, and a fraction over time always gets the full 100%.
    double highest = figure.unit == Unit::Fraction ? (figure.kind == Figure::Kind::Lines ? 1 : 0.02) : 2;
    for (const auto& series : figure.series)
        highest = std::max(highest, series.values.isEmpty() ? 0 : std::ranges::max(series.values));
    double step = figure.unit == Unit::Fraction ? 0.01 : 1;
    for (const double secondsPerUnit : {60.0, 3600.0, 86'400.0})
        step = figure.unit == Unit::Duration && highest >= 2 * secondsPerUnit ? secondsPerUnit : step;
    // The step grows through 1, 2, 5, 10, 20, 50 and so on.
    for (int attempt = 0; highest / step >= 4; ++attempt)
        step *= attempt % 3 == 1 ? 2.5 : 2;
    auto& ticker = installTextTicker(axis);
    for (int tick = 0; tick <= 4; ++tick)
        ticker.addTick(tick * step, tick == 0 ? Wording::number(0) : formatAxisValue(tick * step, figure.unit));
    axis.setRange(0, 1.06 * highest);
    axis.grid()->setVisible(true);
}

void drawLines(QCustomPlot& plot, const Figure& figure, const PlotColours& colours)
{
    for (const auto& series : figure.series) {
        auto colour = colours.ofSeries(plot.graphCount());
        const bool isBaseline = plot.graphCount() == 0;
        auto* graph = plot.addGraph();
        graph->setData(series.keys, series.values, true);
        graph->setPen(QPen(colour, isBaseline ? 1 : 1.5));
        colour.setAlphaF(0.22F);
        graph->setBrush(isBaseline ? QBrush(colour) : QBrush());
    }
    useCalendarTicks(plot);
    setTimeRange(plot, figure.span);
    setValueAxis(*plot.yAxis, figure);
}

void drawBars(QCustomPlot& plot, const Figure& figure, const PlotColours& colours)
{
    const bool isVertical = figure.kind == Figure::Kind::Columns;
    auto* labelAxis = isVertical ? plot.xAxis : plot.yAxis;
    auto* valueAxis = isVertical ? plot.yAxis : plot.xAxis;
    for (const auto& series : figure.series) {
        auto* bars = new QCPBars(labelAxis, valueAxis);
        bars->setData(series.keys, series.values, true);
        bars->setPen(Qt::NoPen);
        bars->setBrush(colours.ofSeries(0));
        bars->setWidth(0.7);
    }
    const QFontMetrics metrics(labelAxis->tickLabelFont());
    const int width = plot.viewport().width();
    constexpr int valueAxisWidth = 50;
    const int typicalLabelWidth = metrics.horizontalAdvance(QStringLiteral("512K"));
    const auto barsPerLabel =
        isVertical ? 1 + figure.labels.size() * typicalLabelWidth / std::max(1, width - valueAxisWidth) : 1;
    auto& ticker = installTextTicker(*labelAxis);
    for (qsizetype index = 0; index < figure.labels.size(); index += barsPerLabel)
        ticker.addTick(static_cast<double>(index),
                       metrics.elidedText(figure.labels[index].simplified(), Qt::ElideRight, width / 3));
    constexpr qsizetype minBarSlots = 4;
    labelAxis->setRange(-0.6, static_cast<double>(std::max<qsizetype>(minBarSlots, figure.labels.size())) - 0.4);
    labelAxis->setRangeReversed(!isVertical);
    setValueAxis(*valueAxis, figure);
}

/// Draws a point for each job, and a diagonal on which lie the jobs that used their whole time limit.
void drawScatter(QCustomPlot& plot, const Figure& figure, const PlotColours& colours)
{
    const auto series = figure.series.value(0);
    auto colour = colours.ofSeries(0);
    colour.setAlphaF(series.keys.size() > 200 ? 0.3F : 0.8F);
    auto* points = plot.addGraph();
    points->setData(series.keys, series.values);
    points->setLineStyle(QCPGraph::lsNone);
    points->setAdaptiveSampling(false);
    points->setScatterStyle(QCPScatterStyle(QCPScatterStyle::ssCircle, QPen(Qt::transparent), colour, 4));
    auto* diagonal = plot.addGraph();
    diagonal->setData({1, roundDurations.back()}, {1, roundDurations.back()});
    diagonal->setPen(QPen(colours.label, 1, Qt::DashLine));
    for (const auto& [axis, data] : {std::pair(plot.xAxis, series.keys), {plot.yAxis, series.values}}) {
        const auto [smallest, largest] =
            data.isEmpty() ? std::ranges::minmax_result<double>{60, 3600} : std::ranges::minmax(data);
        axis->setScaleType(QCPAxis::stLogarithmic);
        axis->setRange(smallest / 1.5, largest * 1.5);
        axis->grid()->setVisible(true);
        auto& ticker = installTextTicker(*axis);
        const bool wouldCrowdLabels = largest / smallest > 2000;
        for (std::size_t index = 0; index < roundDurations.size(); index += wouldCrowdLabels ? 2 : 1)
            ticker.addTick(roundDurations.at(index), formatAxisValue(roundDurations.at(index), Unit::Duration));
    }
}

} // namespace

void drawFigure(QCustomPlot& plot, const Figure& figure, const PlotColours& colours)
{
    plot.clearPlottables();
    stylePlot(plot, colours);
    plot.axisRect()->setMinimumMargins({0, 8, 14, 0});
    for (auto* axis : {plot.xAxis, plot.yAxis}) {
        // The default format would typeset a name such as `user1e5` as a power of ten.
        axis->setNumberFormat(QStringLiteral("g"));
        axis->setScaleType(QCPAxis::stLinear);
        axis->setRangeReversed(false);
        axis->setPadding(2);
        axis->grid()->setVisible(false);
    }
    if (figure.kind == Figure::Kind::Lines)
        drawLines(plot, figure, colours);
    else if (figure.kind == Figure::Kind::Scatter)
        drawScatter(plot, figure, colours);
    else
        drawBars(plot, figure, colours);
}

} // namespace toroid
