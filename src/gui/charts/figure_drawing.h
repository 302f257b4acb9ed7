// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/charts/figure.h"
#include "gui/charts/plot_style.h"

namespace toroid {

/// Replaces the plot's contents with the figure. Labels that don't fit the viewport are skipped.
void drawFigure(QCustomPlot& plot, const Figure& figure, const PlotColours& colours);

} // namespace toroid
