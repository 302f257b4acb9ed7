// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/charts/figure.h"
#include "gui/charts/plot_style.h"

namespace toroid {

/// Replaces what the plot shows. Labels are thinned to suit its viewport.
void drawFigure(QCustomPlot& plot, const Figure& figure, const PlotColours& colours);

} // namespace toroid
