// SPDX-License-Identifier: GPL-3.0-only
#include "gui/charts/plot_style.h"

#include "gui/charts/time_ticks.h"
#include "gui/session/theme.h"

#include <qcustomplot.h>

namespace toroid {
namespace {

class CalendarTicker final : public QCPAxisTicker {
public:
    explicit CalendarTicker(const QCustomPlot& plot)
        : m_plot(plot)
    {
    }

    void generate(const QCPRange& range, const QLocale& /*locale*/, QChar /*formatChar*/, int /*precision*/,
                  QVector<double>& ticks, QVector<double>* /*subTicks*/, QVector<QString>* labels) override
    {
        ticks.clear();
        QStringList texts;
        const TimeSpan span{fromUnixSeconds(std::llround(range.lower)), fromUnixSeconds(std::llround(range.upper))};
        for (const auto& tick : timeTicks(span, m_plot.viewport().width())) {
            ticks.append(plotKeyOf(tick.time));
            texts.append(tick.label);
        }
        if (labels != nullptr)
            *labels = texts;
    }

private:
    const QCustomPlot& m_plot;
};

} // namespace

PlotColours PlotColours::ofTheme()
{
    const auto& theme = Theme::instance();
    return {theme.surface(),
            theme.raised(),
            theme.border(),
            theme.mutedText(),
            theme.text(),
            {theme.accent(), theme.warning(), theme.success(), theme.wrapAround(), theme.booting(), theme.danger()}};
}

PlotColours PlotColours::forPaper()
{
    return {Qt::white, 0xECEEF3,  0xB8BEC9,
            0x4A5264,  Qt::black, {0x0072B2, 0xE69F00, 0x009E73, 0xCC79A7, 0x56B4E9, 0xD55E00}};
}

void stylePlot(QCustomPlot& plot, const PlotColours& colours)
{
    auto font = QApplication::font();
    font.setPointSizeF(font.pointSizeF() - 1);
    plot.setBackground(colours.background);
    for (auto* axis : {plot.xAxis, plot.yAxis}) {
        axis->setBasePen(axis == plot.xAxis ? QPen(colours.axis) : QPen(Qt::NoPen));
        axis->setTickPen(axis->basePen());
        axis->setTickLength(0, 3);
        axis->setSubTicks(false);
        axis->setTickLabelColor(colours.label);
        axis->setTickLabelFont(font);
        axis->setTickLabelPadding(3);
        axis->grid()->setPen(colours.grid);
        axis->grid()->setZeroLinePen(Qt::NoPen);
    }
}

void useCalendarTicks(QCustomPlot& plot)
{
    plot.xAxis->setTicker(QSharedPointer<CalendarTicker>::create(plot));
}

void setTimeRange(QCustomPlot& plot, TimeSpan span)
{
    plot.xAxis->setRange(plotKeyOf(span.from), plotKeyOf(std::max(span.until, span.from + Seconds(60))));
}

} // namespace toroid
