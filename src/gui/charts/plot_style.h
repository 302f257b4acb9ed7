// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QColor>
#include <QList>

class QCustomPlot;

namespace toroid {

struct PlotColours {
    QColor ground;
    QColor grid;
    QColor axis;
    QColor label;
    QColor text;
    /// For series, told apart by colour-blind eyes too.
    QList<QColor> inks;

    static PlotColours ofTheme();
    static PlotColours forPaper();

    [[nodiscard]] QColor ink(qsizetype series) const { return inks[series % inks.size()]; }
};

void stylePlot(QCustomPlot& plot, const PlotColours& colours);
/// Gives the x axis, which counts Unix seconds, the time bar's ticks: at local midnights and whole hours.
void useCalendar(QCustomPlot& plot);

} // namespace toroid
