// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/charts/figure.h"

#include <QFrame>

class QCustomPlot;
class QLabel;

namespace toroid {

class PictureLegend;

/// A card that shows a Figure with its title, and a legend if there are several series.
class FigureChart : public QFrame {
    Q_OBJECT

public:
    explicit FigureChart(QWidget* parent = nullptr);

    void display(Figure figure);
    [[nodiscard]] const Figure& figure() const { return m_figure; }

protected:
    void resizeEvent(QResizeEvent* /*event*/) override { redraw(); }

private:
    void redraw();

    QLabel* m_title;
    PictureLegend* m_legend;
    QCustomPlot* m_plot;
    Figure m_figure;
};

} // namespace toroid
