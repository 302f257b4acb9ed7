// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/time.h"

#include <QColor>
#include <QList>

class QCustomPlot;

namespace toroid {

/// The colours of a chart, for the current theme or for printing.
struct PlotColours {
    QColor background;
    QColor grid;
    QColor axis;
    QColor label;
    QColor text;
    /// Colour-blind people can tell these colours apart too.
    QList<QColor> seriesColours;

    static PlotColours ofTheme();
    static PlotColours forPaper();

    [[nodiscard]] QColor ofSeries(qsizetype series) const { return seriesColours[series % seriesColours.size()]; }
};

void stylePlot(QCustomPlot& plot, const PlotColours& colours);
/// Puts the x axis's ticks at local midnights and whole hours, as on the time bar. The axis must count Unix seconds.
void useCalendarTicks(QCustomPlot& plot);
/// Makes the x axis show the span, or one minute if the span is shorter.
void setTimeRange(QCustomPlot& plot, TimeSpan span);

/// Returns the coordinate of a time on the x axis.
inline double plotKeyOf(Time time)
{
    return static_cast<double>(unixSeconds(time));
}

} // namespace toroid
